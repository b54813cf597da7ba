# The operations on a service. All but the status run in a step's wrapper, and return the step's exit status.

$ServiceFailed = 1
$ServiceNotReady = 2
$ServiceAbsent = 3

# The affixes keep a name such as "con" or "web." from meaning something else to Windows.
function Get-ServiceDirectory($Name) { Join-Name (Get-OwnPath 'services') "slipway-$Name.d" }

function Get-TaskName($Name) { "slipway-$Name-$(Get-UserId)" }

function Test-ServiceOwner($Directory, $Owner) { (Read-Text (Join-Name $Directory 'owner')) -ceq $Owner }

function Test-Supervised($Directory) { Test-Locked (Join-Name $Directory 'lock') }

function Test-HasTask($Directory) { [IO.File]::Exists((Join-Name $Directory 'task')) }

function Get-ServiceState($Directory) {
    $supervised = Test-Supervised $Directory
    $state, $processId, $restarts, $supervisor = ((Read-Text (Join-Name $Directory 'state')).Trim() + ' 0 0 0').Split(' ')[0..3]
    if (-not $supervised -and $state -notin 'stopped', 'failed') {
        $state = if (Test-Resting $Directory) { 'stopped' } else { 'failed' }
        $processId = 0
    }
    if (-not $state) { $state = 'restarting' }
    @{ State = $state; ProcessId = $processId; Restarts = $restarts; Supervisor = $supervisor }
}

function Get-ServiceFacts($Name, $Owner) {
    $directory = Get-ServiceDirectory $Name
    if (-not (Test-ServiceOwner $directory $Owner)) { return 'absent' }
    $now = Get-ServiceState $directory
    $hasTask = Test-HasTask $directory
    $supervisor = if ($hasTask) { 'task' } else { 'script' }
    $atBoot = $hasTask -and -not (Test-Stopped $directory) -and (Test-BootTask (Get-TaskName $Name))
    "$($now.State) $supervisor $($now.ProcessId) $($now.Restarts) $atBoot"
}

function Invoke-ServiceOperation($Order) {
    $name = $Order['name']
    $directory = Get-ServiceDirectory $name
    $operation = $Order['operation']
    $turn = if ($operation -ne 'logs') { Wait-ServiceTurn $directory }
    try {
        if ($operation -eq 'install') { return Install-Service $name $directory $Order }
        if (-not (Test-ServiceOwner $directory $Order['owner'])) {
            return $(if ($operation -eq 'remove') { 0 } else { $ServiceAbsent })
        }
        switch ($operation) {
            'logs' { Write-LogEnd $directory $Order['lines']; 0 }
            'stop' { Stop-Supervisor $directory; 0 }
            'remove' { Remove-ServiceFiles $name $directory; 0 }
            'restart' { Stop-Supervisor $directory; Start-UntilReady $name $directory $Order }
        }
    } finally {
        if ($turn) { $turn.Dispose() }
    }
}

# Two runs may act on one service at once.
function Wait-ServiceTurn($Directory) {
    $null = [IO.Directory]::CreateDirectory((Get-OwnPath 'services'))
    while (-not ($turn = Open-Lock "$Directory.turn" OpenOrCreate)) {
        Assert-NotStopped
        [Threading.Thread]::Sleep(200)
    }
    $turn
}

function Install-Service($Name, $Directory, $Order) {
    $null = [IO.Directory]::CreateDirectory($Directory)
    [IO.File]::WriteAllText((Join-Name $Directory 'owner'), $Order['owner'])
    $digest = Join-Name $Directory 'digest'
    # Only an administrator can register a task that starts at boot.
    $asTask = Test-Administrator
    $same = (Read-Text $digest) -ceq $Order['digest'] -and (Get-ServiceState $Directory).State -eq 'running'
    if (-not $same) {
        $null = Remove-Path $digest
        Stop-Supervisor $Directory
        foreach ($file in 'code', 'definition', 'command.cmd') {
            [IO.File]::Copy((Join-Name $Step.Stage $file), (Join-Name $Directory $file), $true)
        }
    }
    if (-not $asTask) {
        $null = Remove-Path (Join-Name $Directory 'task')
        Write-StepLine "Warning: $Name will not start again after a reboot, because $env:USERNAME is not an administrator."
    } elseif (-not $same -or -not (Test-BootTask (Get-TaskName $Name))) {
        Set-Marker $Directory 'task'
        Register-BootTask (Get-TaskName $Name) (Get-TaskXml $Directory)
    }
    if ($same) { return $(if ($Order['check']) { Wait-Ready $Directory $Order } else { 0 }) }
    [IO.File]::WriteAllText($digest, $Order['digest'])
    Start-UntilReady $Name $Directory $Order
}

# One that does not get ready is left stopped, with its log.
function Start-UntilReady($Name, $Directory, $Order) {
    $status = $ServiceFailed
    try {
        Start-Supervisor $Name $Directory
        $status = Wait-Ready $Directory $Order
    } finally {
        if ($status -ne 0) {
            Stop-Supervisor $Directory
            Set-ServiceState $Directory 'failed' 0 (Get-ServiceState $Directory).Restarts
        }
    }
    $status
}

# The defaults would end the task after three days or on battery power, and run it at a low priority.
function Get-TaskXml($Directory) {
    @"
<Task version="1.2" xmlns="http://schemas.microsoft.com/windows/2004/02/mit/task">
  <RegistrationInfo><Description>A service that Slipway supervises.</Description></RegistrationInfo>
  <Triggers>
    <BootTrigger><Enabled>true</Enabled></BootTrigger>
    <TimeTrigger>
      <StartBoundary>2020-01-01T00:00:00</StartBoundary>
      <Repetition><Interval>PT1M</Interval></Repetition>
    </TimeTrigger>
  </Triggers>
  <Principals>
    <Principal id="User">
      <UserId>$(Get-UserId)</UserId>
      <LogonType>S4U</LogonType>
      <RunLevel>HighestAvailable</RunLevel>
    </Principal>
  </Principals>
  <Settings>
    <MultipleInstancesPolicy>IgnoreNew</MultipleInstancesPolicy>
    <DisallowStartIfOnBatteries>false</DisallowStartIfOnBatteries>
    <StopIfGoingOnBatteries>false</StopIfGoingOnBatteries>
    <ExecutionTimeLimit>PT0S</ExecutionTimeLimit>
    <Priority>4</Priority>
  </Settings>
  <Actions Context="User">
    <Exec>
      <Command>$([Security.SecurityElement]::Escape((Get-PowerShell)))</Command>
      <Arguments>$(Get-CallArguments 'Invoke-Supervisor' $Directory)</Arguments>
    </Exec>
  </Actions>
</Task>
"@
}

function Start-Supervisor($Name, $Directory) {
    $state = Join-Name $Directory 'state'
    [IO.File]::Delete($state)
    foreach ($path in [IO.Directory]::GetFiles($Directory, 'rest.*')) { [IO.File]::Delete($path) }
    # Task Scheduler ignores a start while it still counts the last supervisor as running.
    for ($try = 0; $try -lt 12; $try++) {
        if (-not (Test-Supervised $Directory)) {
            $null = if (Test-HasTask $Directory) { Start-BootTask (Get-TaskName $Name) } else { Start-Call 'Invoke-Supervisor' $Directory }
        }
        if (Wait-Until 10 { Assert-NotStopped; Read-Text $state }) { return }
    }
    throw "The supervisor did not start within two minutes. A task's user needs the right to log on as a batch job."
}

function Stop-Supervisor($Directory) {
    Set-Marker $Directory 'rest.stopped'
    if (-not (Wait-Until 10 { -not (Test-Supervised $Directory) })) {
        $supervisor = [int](Get-ServiceState $Directory).Supervisor
        if ($supervisor) { Stop-ProcessTree $supervisor }
        if (-not (Wait-Until 10 { -not (Test-Supervised $Directory) })) { throw 'The supervisor could not be stopped.' }
    }
    Set-ServiceState $Directory 'stopped' 0 (Get-ServiceState $Directory).Restarts
}

function Remove-ServiceFiles($Name, $Directory) {
    Stop-Supervisor $Directory
    if (Test-HasTask $Directory) { Unregister-BootTask (Get-TaskName $Name) }
    if (-not (Wait-Until 10 { Remove-Path $Directory })) { throw "$Directory is in use, and could not be removed." }
}

function Write-LogEnd($Directory, [int]$Lines) {
    $text = -join $(foreach ($name in 'log.1', 'log') { $Utf8.GetString((Read-Bytes (Join-Name $Directory $name) 0 $LargestLog)) })
    $all = $text.TrimEnd("`r`n".ToCharArray()).Split("`n")
    $count = [Math]::Min($Lines, $all.Length)
    if ($text -and $count -gt 0) { Write-StepLine ([string]::Join("`n", $all, $all.Length - $count, $count)) }
}

# Without a check, a service is ready once it has stayed up for two seconds.
function Wait-Ready($Directory, $Order) {
    $first = Get-ServiceState $Directory
    $waited = [Diagnostics.Stopwatch]::StartNew()
    $limit = [double]$Order['seconds']
    while ($true) {
        Assert-NotStopped
        $ready = if ($Order['check']) { Test-Ready $Directory $Order ($limit - $waited.Elapsed.TotalSeconds) } else { $waited.Elapsed.TotalSeconds -ge 2 }
        $now = Get-ServiceState $Directory
        $died = $now.State -ne 'running' -or $now.Restarts -ne $first.Restarts
        if ($ready -and -not $died) { return 0 }
        if ($died -or ($Order['check'] -and $waited.Elapsed.TotalSeconds -ge $limit)) {
            Write-LogEnd $Directory 20
            return $(if ($died) { $ServiceFailed } else { $ServiceNotReady })
        }
        [Threading.Thread]::Sleep(200)
    }
}
