# Every call that works only on Windows. The other files keep to what any PowerShell can do.

function Import-Native {
    if (-not ('Slipway.Native' -as [type])) { Add-Type -TypeDefinition $NativeSource }
}

# KUSER_SHARED_DATA.BootId, which any user can read. The time of the last boot would move whenever the clock is set.
function Get-BootId {
    [Runtime.InteropServices.Marshal]::ReadInt32([IntPtr]0x7FFE02C4)
}

# What a login reads only once: the stored environment, and the user's local groups.
function Get-LoginFacts {
    $machine = [Environment]::GetEnvironmentVariables('Machine')
    $user = [Environment]::GetEnvironmentVariables('User')
    foreach ($variables in $machine, $user) {
        foreach ($name in $variables.Keys) { "$name=$($variables[$name])" }
    }
    try {
        foreach ($group in ([adsi]"WinNT://./$env:USERNAME,user").psbase.Invoke('Groups')) {
            # Some builds of PowerShell 5 cannot call GetType() on the bare COM object.
            ([adsi]$group).psbase.Path
        }
    } catch {
        'not a local account'
    }
}

function Get-UserId {
    [Security.Principal.WindowsIdentity]::GetCurrent().User.Value
}

function Test-Administrator {
    $principal = [Security.Principal.WindowsPrincipal][Security.Principal.WindowsIdentity]::GetCurrent()
    $principal.IsInRole([Security.Principal.WindowsBuiltInRole]::Administrator)
}

# Leaves access to the user, the system and the administrators.
function Protect-Path($Path) {
    $item = Get-Item -LiteralPath $Path -Force
    $inherit = if ($item.PSIsContainer) { 'OICI' } else { '' }
    $rules = foreach ($account in (Get-UserId), 'SY', 'BA') { "(A;$inherit;FA;;;$account)" }
    $security = $item.GetAccessControl('Access')
    $security.SetSecurityDescriptorSddlForm('D:P' + -join $rules, 'Access')
    $item.SetAccessControl($security)
}

# A full path, since Windows would look in the current directory first.
function Get-SystemProgram($Name) {
    [IO.Path]::Combine([Environment]::SystemDirectory, $Name)
}

# Starts a process outside sshd's job object, with none of the session's handles. Returns its id.
function Start-Detached($CommandLine, $Directory) {
    Import-Native
    try {
        return [Slipway.Native]::StartDetached($CommandLine, $Directory)
    } catch {
        $refusal = Get-Cause $_
    }
    try {
        $startup = ([wmiclass]'Win32_ProcessStartup').CreateInstance()
        # CREATE_BREAKAWAY_FROM_JOB again, as WMI has a job of its own, with quotas.
        $startup.CreateFlags = 0x01000000
        $made = ([wmiclass]'Win32_Process').Create($CommandLine, $Directory, $startup)
        if ($made.ReturnValue -ne 0) { throw "error $($made.ReturnValue)" }
        [int]$made.ProcessId
    } catch {
        throw "No process could be started outside sshd's job object. CreateProcess: $refusal. WMI: $(Get-Cause $_)"
    }
}

# Starts a process in a job of its own. The result has Id, HasExited, ExitCode, Kill() for the whole job, and Dispose().
function Start-Contained($CommandLine, $Directory, [string[]]$Variables, [IntPtr]$Output, [bool]$DiesWithCaller) {
    Import-Native
    [Slipway.Native]::new($CommandLine, $Directory, $Variables, $Output, $DiesWithCaller)
}

function Stop-ProcessTree([int]$Id) {
    $ErrorActionPreference = 'Continue'
    $null = & (Get-SystemProgram 'taskkill.exe') /PID $Id /T /F 2>&1
}

# The delay lets the step record that Windows has agreed.
function Request-Restart {
    $ErrorActionPreference = 'Continue'
    $said = & (Get-SystemProgram 'shutdown.exe') /r /t 3 /d p:4:1 2>&1
    # 1115 and 1190: a shutdown is under way, or is scheduled.
    if ($LASTEXITCODE -notin 0, 1115, 1190) { throw "shutdown.exe failed: $said" }
}

# Unlike the ScheduledTasks module, the COM interface needs no WMI.
function Get-TaskFolder {
    $scheduler = New-Object -ComObject Schedule.Service
    $scheduler.Connect()
    $scheduler.GetFolder('\')
}

function Test-BootTask($Name) {
    @((Get-TaskFolder).GetTasks(1) | Where-Object { $_.Name -eq $Name -and $_.Enabled }).Count -gt 0
}

# 6 is TASK_CREATE_OR_UPDATE, and 2 is TASK_LOGON_S4U, which stores no password.
function Register-BootTask($Name, $Xml) {
    $null = (Get-TaskFolder).RegisterTask($Name, $Xml, 6, $null, $null, 2)
}

function Start-BootTask($Name) {
    $null = (Get-TaskFolder).GetTask($Name).Run($null)
}

function Unregister-BootTask($Name) {
    $folder = Get-TaskFolder
    if ($folder.GetTasks(1) | Where-Object { $_.Name -eq $Name }) { $folder.DeleteTask($Name, 0) }
}
