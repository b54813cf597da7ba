# The checks of a service's "ready" block. Each makes one try, from the host itself.

function Test-Ready($Directory, $Order, [double]$SecondsLeft) {
    $seconds = [Math]::Max(1.0, $SecondsLeft)
    switch ($Order['check']) {
        'port' { Test-Port $Order['target'] }
        'http' { Test-Url $Order['target'] ([Math]::Min($seconds, 5.0)) }
        'command' { Test-Command $Directory $seconds }
    }
}

# Looks for a listener, which may be on any of the host's addresses.
function Test-Port([int]$Port) {
    $listeners = [Net.NetworkInformation.IPGlobalProperties]::GetIPGlobalProperties().GetActiveTcpListeners()
    @($listeners | Where-Object { $_.Port -eq $Port }).Count -gt 0
}

function Test-Url($Url, [double]$Seconds) {
    # Windows PowerShell may not offer TLS 1.2 by itself. Zero leaves the choice to the system.
    if ([int][Net.ServicePointManager]::SecurityProtocol -ne 0) {
        [Net.ServicePointManager]::SecurityProtocol = [Net.ServicePointManager]::SecurityProtocol -bor 3072
    }
    $request = [Net.WebRequest]::Create($Url)
    $request.Proxy = $null
    $request.AllowAutoRedirect = $false
    $request.Timeout = 1000 * $Seconds
    try {
        $request.GetResponse().Dispose()
        $true
    } catch [Net.WebException] {
        $response = $_.Exception.Response
        if (-not $response) { return $false }
        try { [int]$response.StatusCode -lt 400 } finally { $response.Dispose() }
    }
}

function Test-Command($Directory, [double]$Seconds) {
    if (-not $Step.ContainsKey('Discard')) { $Step.Discard = New-Relay { } }
    $definition = Read-Fields (Join-Name $Directory 'definition')
    $process = Start-ServiceScript $Step.Discard (Join-Name $Step.Stage 'ready.cmd') $definition
    try {
        $waited = [Diagnostics.Stopwatch]::StartNew()
        while (-not $process.HasExited -and $waited.Elapsed.TotalSeconds -lt $Seconds) {
            Step-Relay $Step.Discard 50
            Assert-NotStopped
        }
        $process.HasExited -and $process.ExitCode -eq 0
    } finally {
        $process.Kill()
        $process.Dispose()
    }
}
