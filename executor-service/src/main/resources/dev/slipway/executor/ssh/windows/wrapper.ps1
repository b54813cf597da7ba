# The process that does a step. It runs outside the session, and tells of itself only through the journal.

# What a process ends with when Windows shuts down under it. That is not the script's own status.
$ShutdownStatuses = 0x40010004, 0xC000026B

function Invoke-Step($Stage) {
    $order = Read-Fields (Join-Name $Stage 'order')
    $entry = Get-Entry $order['step']
    $claim = Request-Claim $entry
    if (-not $claim) {
        Remove-Stage $Stage
        return
    }
    $script:Step = @{ Entry = $entry; Stage = $Stage; Output = Join-Name $entry 'output'; Cut = $false; Script = 1 }
    Set-Marker $entry "owner.$PID"
    $relay = New-Relay { param($Bytes, $Count) Write-StepBytes $Bytes $Count }
    try {
        $status = switch ($order['kind']) {
            'scripts' { Invoke-Scripts $order $relay }
            'service' { Invoke-ServiceOperation $order }
            'reboot' { Request-Restart; 0 }
        }
    } catch [OperationCanceledException] {
        $status = $null
    } catch {
        Sync-Relay $relay
        Write-StepLine (Get-Cause $_)
        $status = 1
    }
    if ($status -in $ShutdownStatuses) {
        Set-Marker $entry 'shutdown'
    } elseif ($null -ne $status) {
        Set-Marker $entry "exit.$status.$($Step.Script)"
    }
    Sync-Relay $relay
    Remove-Stage $Stage
    Set-Marker $entry 'done'
    $claim.Dispose()
    Close-Relay $relay
}

# On a full disk the script goes on.
function Write-StepBytes([byte[]]$Bytes, [int]$Count) {
    if ($Step.Cut) { return }
    try {
        Add-Bytes $Step.Output $Bytes $Count
    } catch [IO.IOException] {
        $Step.Cut = $true
        Set-Marker $Step.Entry 'cut'
    }
}

function Write-StepLine($Text) {
    $bytes = $Utf8.GetBytes("$Text`r`n")
    Write-StepBytes $bytes $bytes.Length
}

function Assert-NotStopped {
    if (Find-Marker $Step.Entry 'stop') { throw [OperationCanceledException]::new() }
}

function Invoke-Scripts($Order, $Relay) {
    $names = @(Get-FieldList $Order 'script')
    $places = @(Get-FieldList $Order 'place')
    $started = @()
    try {
        for ($index = 0; $index -lt $names.Count; $index++) {
            Assert-NotStopped
            $Step.Script = $index + 1
            $path = Join-Name $Step.Stage $names[$index]
            if ($places) { $path = Copy-Script $path (Resolve-UserPath $places[$index]) }
            $process = Start-Script $Relay $path $env:USERPROFILE @("SLIPWAY_JOURNAL_ENTRY=$($Step.Entry)") $false
            $started += $process
            while (-not $process.HasExited) {
                Step-Relay $Relay 50
                Assert-NotStopped
            }
            if ($process.ExitCode -ne 0) { return $process.ExitCode }
        }
        0
    } catch [OperationCanceledException] {
        foreach ($process in $started) { $process.Kill() }
        throw
    }
}

function Copy-Script($Path, $Place) {
    $null = [IO.Directory]::CreateDirectory([IO.Path]::GetDirectoryName($Place))
    [IO.File]::WriteAllText($Place, '')
    Add-Outlier $Step.Stage $Place
    Protect-Path $Place
    $bytes = [IO.File]::ReadAllBytes($Path)
    Add-Bytes $Place $bytes $bytes.Length
    $Place
}

# Notes a path outside a step's stage that is to be removed with it.
function Add-Outlier($Stage, $Path) { Add-Line (Join-Name $Stage 'outliers') $Path }

function Remove-Stage($Stage) {
    $gone = $true
    foreach ($path in (Read-Text (Join-Name $Stage 'outliers')) -split "`r`n") {
        if ($path -and -not (Remove-Path $path)) { $gone = $false }
    }
    if ($gone) { $null = Remove-Path $Stage }
}
