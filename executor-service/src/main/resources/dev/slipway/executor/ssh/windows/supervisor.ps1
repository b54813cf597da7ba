# Keeps one service running. Task Scheduler starts this at boot, and again within a minute if it has been killed.
#
# In the service's directory, "lock" is held while a supervisor lives, "state" is its report, and "rest.BOOT" says
# that the service is not to run again in this boot. "rest.stopped" holds in every boot.

$LargestLog = 5MB

function Test-Stopped($Directory) { [IO.File]::Exists((Join-Name $Directory 'rest.stopped')) }

function Test-Resting($Directory) {
    (Test-Stopped $Directory) -or [IO.File]::Exists((Join-Name $Directory "rest.$(Get-BootId)"))
}

# One write of one length, so that a reader never sees half of it.
function Set-ServiceState($Directory, $State, $ProcessId, $Restarts) {
    $bytes = $Utf8.GetBytes("$State $ProcessId $Restarts $PID".PadRight(64))
    $file = Open-Shared (Join-Name $Directory 'state') OpenOrCreate Write
    try { $file.Write($bytes, 0, $bytes.Length) } finally { $file.Dispose() }
}

function Write-ServiceLog($Directory, [byte[]]$Bytes, [int]$Count) {
    $log = Join-Name $Directory 'log'
    try {
        if ((Get-Size $log) + $Count -gt $LargestLog) {
            [IO.File]::Delete("$log.1")
            [IO.File]::Move($log, "$log.1")
        }
        Add-Bytes $log $Bytes $Count
    } catch [IO.IOException], [UnauthorizedAccessException] {
        # A full disk, or a reader that shares the log with nobody, must not end the service.
        return
    }
}

function Write-ServiceNote($Directory, $Text) {
    $bytes = $Utf8.GetBytes("slipway: $Text`r`n")
    Write-ServiceLog $Directory $bytes $bytes.Length
}

function Start-ServiceScript($Relay, $Path, $Definition) {
    $directory = Resolve-UserPath $Definition['directory']
    if (-not [IO.Directory]::Exists($directory)) { throw "The working directory $directory does not exist." }
    Start-Script $Relay $Path $directory @(Get-FieldList $Definition 'variable') $true
}

function Invoke-Supervisor($ServiceDirectory) {
    if (Test-Resting $ServiceDirectory) { return }
    $held = @{ Lock = $null }
    # Whoever asks if a supervisor lives has the file open for a moment.
    if (-not (Wait-Until 1 { ($held.Lock = Open-Lock (Join-Name $ServiceDirectory 'lock') OpenOrCreate) })) { return }
    try {
        Watch-Service $ServiceDirectory
    } finally {
        $held.Lock.Dispose()
    }
}

function Watch-Service($ServiceDirectory) {
    $definition = Read-Fields (Join-Name $ServiceDirectory 'definition')
    $relay = New-Relay { param($Bytes, $Count) Write-ServiceLog $ServiceDirectory $Bytes $Count }
    $pause = 1
    for ($restarts = 0; -not (Test-Resting $ServiceDirectory); $restarts++) {
        $ran = [Diagnostics.Stopwatch]::StartNew()
        $status = Invoke-ServiceOnce $ServiceDirectory $definition $relay $restarts
        if (Test-Resting $ServiceDirectory) { break }
        Write-ServiceNote $ServiceDirectory "the process ended with exit status $status"
        if ($definition['restart'] -eq 'never' -or ($definition['restart'] -eq 'on_failure' -and $status -eq 0)) {
            Set-Marker $ServiceDirectory "rest.$(Get-BootId)"
            Set-ServiceState $ServiceDirectory $(if ($status -eq 0) { 'stopped' } else { 'failed' }) 0 $restarts
            return
        }
        Set-ServiceState $ServiceDirectory 'restarting' 0 $restarts
        if ($ran.Elapsed.TotalSeconds -ge 60) { $pause = 1 }
        if (Wait-Until $pause { Test-Resting $ServiceDirectory }) { break }
        $pause = [Math]::Min(2 * $pause, 30)
    }
    Set-ServiceState $ServiceDirectory 'stopped' 0 $restarts
}

# Returns the exit status. What the process has left running ends with it.
function Invoke-ServiceOnce($Directory, $Definition, $Relay, $Restarts) {
    try {
        $process = Start-ServiceScript $Relay (Join-Name $Directory 'command.cmd') $Definition
    } catch {
        Write-ServiceNote $Directory (Get-Cause $_)
        return 1
    }
    try {
        Set-ServiceState $Directory 'running' $process.Id $Restarts
        while (-not $process.HasExited -and -not (Test-Resting $Directory)) { Step-Relay $Relay 250 }
        $process.Kill()
        Sync-Relay $Relay
        $process.ExitCode
    } finally {
        $process.Dispose()
    }
}
