# What platform.ps1 does, for Linux. An alias outranks a function, so these replace its functions once they are loaded.

function Get-BootId-OnLinux { [IO.File]::ReadAllText("$env:HOME/../boot_id").Trim() }

function Get-LoginFacts-OnLinux { if ([IO.File]::Exists("$env:HOME/groups")) { [IO.File]::ReadAllText("$env:HOME/groups") } }

function Get-UserId-OnLinux { 'S-1-5-21-1-2-3-500' }

function Test-Administrator-OnLinux { -not [IO.File]::Exists("$env:HOME/standard-user") }

function Protect-Path-OnLinux($Path) { [IO.File]::SetUnixFileMode($Path, 'UserRead, UserWrite, UserExecute') }

function Get-SystemProgram-OnLinux($Name) {
    if ($Name -like '*powershell.exe') { "$env:STAND_INS/powershell.exe" } else { "C:\windows\system32\$Name" }
}

function New-Bash($Code, $Directory) {
    $start = [Diagnostics.ProcessStartInfo]::new('/bin/bash', [string[]]('-c', $Code))
    $start.WorkingDirectory = $Directory
    $start
}

function Start-Detached-OnLinux($CommandLine, $Directory) {
    $closing = 'for fd in /proc/$$/fd/*; do fd=${fd##*/}; [ $fd -lt 3 ] || eval "exec $fd>&-"; done'
    $start = New-Bash "$closing; exec setsid $CommandLine </dev/null >>~/detached.log 2>&1" $Directory
    [Diagnostics.Process]::Start($start).Id
}

# A variable that every descendant inherits stands for the job object.
function Start-Contained-OnLinux($CommandLine, $Directory, [string[]]$Variables, [IntPtr]$Output, [bool]$DiesWithCaller) {
    $isBatch = $CommandLine.StartsWith('"C:')
    # Wine would quote the arguments again, so an outer cmd gets the command line as it is, from a variable.
    $program = if ($isBatch) { '"$WINE" cmd /c %COMMAND_LINE%' } else { $CommandLine }
    $start = New-Bash "exec $program </dev/null >&$Output 2>&1" $Directory
    $job = [Guid]::NewGuid().ToString()
    $line = $CommandLine.Replace('""/', '""Z:/') -replace '^"([^"]*)"', '$1'
    foreach ($variable in $Variables + "JOB=$job" + "COMMAND_LINE=$line") {
        $name, $value = $variable.Split('=', 2)
        $start.Environment[$name] = $value
    }
    $contained = [pscustomobject]@{ Process = [Diagnostics.Process]::Start($start); Job = $job }
    $members = $contained.psobject.Members
    $members.Add([psnoteproperty]::new('Id', $contained.Process.Id))
    $members.Add([psscriptproperty]::new('HasExited', { $this.Process.HasExited }))
    $members.Add([psscriptproperty]::new('ExitCode', { $this.Process.ExitCode }))
    $members.Add([psscriptmethod]::new('Dispose', { }))
    $members.Add([psscriptmethod]::new('Kill', {
        $this.Process.Kill()
        $kill = "grep -lsz '^JOB=$($this.Job)' /proc/[0-9]*/environ | cut -d/ -f3 | xargs -r kill -9 2>/dev/null"
        [Diagnostics.Process]::Start((New-Bash $kill '/')).WaitForExit()
        $this.Process.WaitForExit()
    }))
    $contained
}

function Stop-ProcessTree-OnLinux([int]$Id) { [Diagnostics.Process]::GetProcessById($Id).Kill($true) }

function Request-Restart-OnLinux { [IO.File]::AppendAllText("$env:HOME/restart-requested", "requested`n") }

function Test-BootTask-OnLinux($Name) { [IO.File]::Exists("$env:HOME/tasks/$Name") }

function Register-BootTask-OnLinux($Name, $Xml) {
    $null = [IO.Directory]::CreateDirectory("$env:HOME/tasks")
    [IO.File]::WriteAllText("$env:HOME/tasks/$Name", ([xml]$Xml).OuterXml)
}

function Start-BootTask-OnLinux($Name) {
    $action = ([xml][IO.File]::ReadAllText("$env:HOME/tasks/$Name")).Task.Actions.Exec
    $null = Start-Detached-OnLinux "$($action.Command) $($action.Arguments)" '/'
}

function Unregister-BootTask-OnLinux($Name) { [IO.File]::Delete("$env:HOME/tasks/$Name") }

foreach ($standIn in $ExecutionContext.InvokeCommand.GetCommands('*-OnLinux', 'Function', $true)) {
    Set-Alias -Scope Global ($standIn.Name -replace '-OnLinux') $standIn.Name
}
