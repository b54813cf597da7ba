# Answers the requests that an executor makes of a host, as session.sh does on Unix. One process serves a whole batch.
#
# Each request gets one answer. What is sent before it is a step's output, or the cause of a failure.

function Invoke-Session($Requests, $Code) {
    $script:Session = @{
        Requests = $Requests
        Code = $Code
        Token = $Requests.ReadLine()
        Out = [Console]::OpenStandardOutput()
        Login = ''
        Step = ''
        Stage = ''
        Skip = ''
        Upload = $null
        Awaited = ''
        Followed = ''
        Offset = [long]0
    }
    try {
        while (Invoke-NextRequests) { }
    } catch {
        [Console]::Error.WriteLine((Get-Cause $_))
    } finally {
        Reset-Stage
    }
}

# Requests come between braces, so that none is acted on if a lost connection has cut them short.
function Invoke-NextRequests {
    $lines = [Collections.Generic.List[string]]::new()
    do {
        $reading = $Session.Requests.ReadLineAsync()
        $pause = 50
        while (-not $reading.Wait($pause)) { $pause = Send-News }
        if ($null -eq $reading.Result) { return $false }
        $lines.Add($reading.Result)
    } until ($reading.Result -eq '}')
    foreach ($request in $lines -split ';') {
        $words = @($request.Trim('{} '.ToCharArray()).Split(' ') -replace "'")
        if ($words[0]) { $null = Invoke-Request $words }
    }
    $true
}

function Invoke-Request($Words) {
    switch ($Words[0]) {
        'sw_hello' { Send-Greeting $Words[1] }
        'sw_begin' { Start-Staging $Words[1] $Words[2] }
        'sw_bulk' { Send-Answer 'ready'; if (Invoke-NextRequests) { Send-Answer 'received' } }
        'sw_put' { Invoke-Staging { Add-StagedBytes $Words[1] $Words[2] } }
        'sw_aim' { Complete-Request { Set-UploadTarget $Words[1] (ConvertFrom-Word $Words[2]) (ConvertFrom-Word $Words[3]) } }
        'sw_commit' { Complete-Request { Complete-Upload } }
        'sw_launch' { Complete-Request { Start-Wrapper } }
        'sw_status' { Complete-Request { 'facts ' + (Get-ServiceFacts (ConvertFrom-Word $Words[1]) (ConvertFrom-Word $Words[2])) } }
        'sw_pass' { Complete-Request { Invoke-InSession { } } }
        'sw_look' { Send-State $Words[1] @($Words | Select-Object -Skip 2) }
        'sw_unfollow' { $Session.Followed = ''; Send-Answer 'ok' }
        'sw_read' { Send-Output $Words[1] ([long]$Words[2] * [long]$Words[3]) ([int]$Words[2] * [int]$Words[4]); Send-Answer 'ok' }
        'sw_size' { Send-Answer "size $(Get-Size (Join-Name (Get-Entry $Words[1]) 'output'))" }
        'sw_stop' { Stop-Step (Get-Entry $Words[1]) $Words[2] }
        'sw_clean' { $Words | Select-Object -Skip 1 | ForEach-Object { Clear-Step $_ }; Send-Answer 'ok' }
        default { throw "$($Words[0]) is not a request that a Windows host takes." }
    }
}

function Send-Bytes([byte[]]$Bytes) {
    $Session.Out.Write($Bytes, 0, $Bytes.Length)
    $Session.Out.Flush()
}

function Send-Answer($Text) { Send-Bytes $Utf8.GetBytes("$([char]1)$($Session.Token)$Text`n") }

function Send-Output($Step, [long]$Offset, [int]$Most) {
    $bytes = Read-Bytes (Join-Name (Get-Entry $Step) 'output') $Offset $Most
    Send-Bytes $bytes
    $bytes.Length
}

# Between requests: sends new output, and tells of a step's end. Returns how long to pause, in milliseconds.
function Send-News {
    if ($Session.Awaited -and [IO.File]::Exists((Join-Name (Get-Entry $Session.Awaited) 'done'))) {
        Send-Answer "bell $($Session.Awaited) $(Get-StepFacts $Session.Awaited)"
        $Session.Awaited = ''
    } elseif ($Session.Followed) {
        $sent = Send-Output $Session.Followed $Session.Offset 65536
        $Session.Offset += $sent
        if ($sent) { return 0 }
    }
    if ($Session.Awaited -or $Session.Followed) { 50 } else { -1 }
}

function Get-LoginFingerprint {
    $facts = $Utf8.GetBytes((@(Get-LoginFacts) | Sort-Object) -join "`n")
    [Convert]::ToBase64String([Security.Cryptography.SHA256CryptoServiceProvider]::new().ComputeHash($facts))
}

function Send-Greeting($Day) {
    try {
        $root = Get-OwnPath ''
        if (-not [IO.Directory]::Exists((Get-OwnPath 'staging'))) {
            $null = [IO.Directory]::CreateDirectory($root)
            Protect-Path $root
        }
        foreach ($name in 'journal', 'staging') { $null = [IO.Directory]::CreateDirectory((Get-OwnPath $name)) }
        if (-not [IO.File]::Exists((Get-OwnPath "pruned.$Day"))) { Remove-OldSteps $Day }
    } catch {
        Send-Bytes $Utf8.GetBytes((Get-Cause $_))
        Send-Answer 'failed'
        return
    }
    $Session.Login = Get-LoginFingerprint
    # The second fact is a umask, which Windows does not have.
    Send-Answer "hello $(Get-BootId) 0 $($Session.Login)"
}

# Once a day, forgets the steps that ended over a week ago.
function Remove-OldSteps($Day) {
    foreach ($path in [IO.Directory]::GetFiles((Get-OwnPath ''), 'pruned.*')) { $null = Remove-Path $path }
    Set-Marker (Get-OwnPath '') "pruned.$Day"
    foreach ($name in 'staging', 'journal') {
        foreach ($path in [IO.Directory]::GetDirectories((Get-OwnPath $name))) {
            $entry = Get-Entry ([IO.Path]::GetFileName($path).Split('.')[0])
            $old = [IO.Directory]::GetLastWriteTimeUtc($path) -lt [DateTime]::UtcNow.AddDays(-7)
            if ($old -and -not (Test-Locked (Join-Name $entry 'claim'))) { Remove-Stage $path }
        }
    }
}

# Once Skip has a reason, the rest of the staging does nothing.
function Start-Staging($Step, $Check) {
    Reset-Stage
    $Session.Step = $Step
    $Session.Skip = ''
    if ([IO.File]::Exists((Join-Name (Get-Entry $Step) 'claim'))) {
        $Session.Skip = 'taken'
    } elseif ($Check -and (Get-LoginFingerprint) -cne $Session.Login) {
        $Session.Skip = 'stale'
    }
    Invoke-Staging {
        $stage = Join-Name (Get-OwnPath 'staging') "$Step.$($Session.Token)"
        $Session.Stage = [IO.Directory]::CreateDirectory($stage).FullName
    }
}

function Reset-Stage {
    if ($Session.Stage) { Remove-Stage $Session.Stage }
    $Session.Stage = ''
}

function Invoke-Staging([scriptblock]$Action) {
    if ($Session.Skip) { return }
    try {
        & $Action
    } catch {
        Send-Bytes $Utf8.GetBytes((Get-Cause $_))
        $Session.Skip = 'failed'
    }
}

# Answers with the action's result, or with why the staging stopped.
function Complete-Request([scriptblock]$Answering) {
    $answer = Invoke-Staging $Answering
    if ($Session.Skip) {
        Reset-Stage
        $answer = $Session.Skip
    }
    Send-Answer $answer
}

function Add-StagedBytes($Name, $Word) {
    $bytes = [Convert]::FromBase64String($Word)
    Add-Bytes (Join-Name $Session.Stage $Name) $bytes $bytes.Length
}

# Waits for the wrapper's claim, since PowerShell can take many seconds to start on a new machine.
function Start-Wrapper {
    $stage = $Session.Stage
    $entry = Get-Entry $Session.Step
    [IO.File]::WriteAllText((Join-Name $stage 'code'), $Session.Code)
    $id = Start-Call 'Invoke-Step' $stage
    # The stage is the wrapper's from here on, whatever becomes of this session.
    $Session.Stage = ''
    while (-not (Find-Marker $entry 'owner') -and (Get-Process -Id $id -ErrorAction Ignore)) {
        if (Find-Marker $entry 'stop') { break }
        [Threading.Thread]::Sleep(50)
    }
    if (-not [IO.File]::Exists((Join-Name $entry 'claim'))) {
        Remove-Stage $stage
        throw 'PowerShell ended before it had started the step. A security policy may have stopped it.'
    }
    if ((Find-Marker $entry 'owner') -ne $id) { return 'taken' }
    $Session.Awaited = $Session.Step
    'launched'
}

# Does a step that is too short to need a wrapper.
function Invoke-InSession([scriptblock]$Work) {
    $entry = Get-Entry $Session.Step
    $claim = Request-Claim $entry
    if (-not $claim) {
        Reset-Stage
        return 'taken'
    }
    try {
        $status = 0
        try {
            $null = & $Work
        } catch {
            Add-Line (Join-Name $entry 'output') (Get-Cause $_)
            $status = 1
        }
        Set-Marker $entry "exit.$status.1"
        Reset-Stage
        Set-Marker $entry 'done'
    } finally {
        $claim.Dispose()
    }
    $Session.Awaited = $Session.Step
    'launched'
}

# The claim comes first: once it is free, the markers are final.
function Get-StepFacts($Step) {
    $entry = Get-Entry $Step
    $claim = Join-Name $entry 'claim'
    if (-not [IO.File]::Exists($claim)) { return }
    'taken'
    if (Test-Locked $claim) { 'alive' } else { 'dead' }
    foreach ($path in [IO.Directory]::GetFiles($entry)) { [IO.Path]::GetFileName($path) }
    if (Get-Size (Join-Name $entry 'output')) { 'printed' }
}

# With an offset, the step's output follows as it comes.
function Send-State($Step, $Options) {
    if ($Options -and -not $Session.Followed) {
        $Session.Followed = $Step
        $Session.Offset = [long]$Options[0]
    }
    $facts = @(Get-StepFacts $Step)
    if ($Session.Followed) { $facts += 'following' }
    if ($facts -contains 'done' -or $facts -contains 'dead') { $Session.Awaited = '' }
    Send-Answer "state $Step $facts"
}

# Bars a step that has not started. One that runs sees the marker, and ends its own jobs.
function Stop-Step($Entry, $Reason) {
    $claim = Request-Claim $Entry
    if ($claim) {
        try { Set-Marker $Entry "stop.$Reason" } finally { $claim.Dispose() }
        return
    }
    $lock = Join-Name $Entry 'claim'
    if ((Find-Marker $Entry 'exit') -or -not (Test-Locked $lock)) { return }
    if (-not (Find-Marker $Entry 'stop')) { Set-Marker $Entry "stop.$Reason" }
    if (Wait-Until 10 { -not (Test-Locked $lock) }) { return }
    $owner = Find-Marker $Entry 'owner'
    if ($owner) { Stop-ProcessTree $owner }
}

# Removes a step's scripts and output, and keeps its markers.
function Clear-Step($Step) {
    $null = Remove-Path (Join-Name (Get-Entry $Step) 'output')
    if ([IO.Directory]::Exists((Get-OwnPath 'staging'))) {
        foreach ($stage in [IO.Directory]::GetDirectories((Get-OwnPath 'staging'), "$Step.*")) { Remove-Stage $stage }
    }
}
