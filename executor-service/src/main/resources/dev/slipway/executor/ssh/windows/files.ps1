# Files, locks and markers, for the session, a step's wrapper and a service's supervisor.
#
# These use .NET and not cmdlets, which would take the brackets in a path for a wildcard.

Set-StrictMode -Version 2
$ErrorActionPreference = 'Stop'
$ProgressPreference = 'SilentlyContinue'
$Utf8 = [Text.UTF8Encoding]::new($false)

function Get-Cause($Failure) { $Failure.Exception.GetBaseException().Message }

function Join-Name($Directory, $Name) { [IO.Path]::Combine($Directory, $Name) }

function Get-OwnPath($Name) { [IO.Path]::Combine($env:USERPROFILE, '.slipway', $Name) }

# A relative path starts at the home directory.
function Resolve-UserPath($Path) { [IO.Path]::GetFullPath([IO.Path]::Combine($env:USERPROFILE, $Path)) }

function ConvertFrom-Word($Word) { $Utf8.GetString([Convert]::FromBase64String($Word)) }

function ConvertTo-Word($Text) { [Convert]::ToBase64String($Utf8.GetBytes($Text)) }

# Reads lines of a name and a value in Base64. A name that repeats gives an array, and one that is absent $null.
function Read-Fields($Path) {
    $fields = @{}
    foreach ($line in [IO.File]::ReadAllLines($Path)) {
        $name, $word = $line.Split(' ')
        $value = ConvertFrom-Word $word
        $fields[$name] = if ($fields.ContainsKey($name)) { @($fields[$name]) + $value } else { $value }
    }
    $fields
}

function Get-FieldList($Fields, $Name) {
    if ($Fields.ContainsKey($Name)) { $Fields[$Name] }
}

# Lets others read, write, rename and delete the file meanwhile, which Windows does not by default.
function Open-Shared($Path, [IO.FileMode]$Mode, [IO.FileAccess]$Access) {
    [IO.FileStream]::new($Path, $Mode, $Access, [IO.FileShare]'ReadWrite, Delete', 1)
}

function Add-Bytes($Path, [byte[]]$Bytes, [int]$Count) {
    $file = Open-Shared $Path Append Write
    try { $file.Write($Bytes, 0, $Count) } finally { $file.Dispose() }
}

function Add-Line($Path, $Text) {
    $bytes = $Utf8.GetBytes("$Text`r`n")
    Add-Bytes $Path $bytes $bytes.Length
}

# A file that is not there has no bytes.
function Read-Bytes($Path, [long]$Offset, [int]$Most) {
    try {
        $file = Open-Shared $Path Open Read
    } catch [IO.FileNotFoundException], [IO.DirectoryNotFoundException] {
        return , [byte[]]::new(0)
    }
    try {
        $file.Position = $Offset
        , [IO.BinaryReader]::new($file).ReadBytes($Most)
    } finally {
        $file.Dispose()
    }
}

function Read-Text($Path) { $Utf8.GetString((Read-Bytes $Path 0 65536)) }

function Get-Size($Path) {
    # The size in a directory's listing lags behind a file that is open.
    try { $file = Open-Shared $Path Open Read } catch [IO.FileNotFoundException], [IO.DirectoryNotFoundException] { return 0 }
    try { $file.Length } finally { $file.Dispose() }
}

# Returns whether it is gone. Windows keeps a file that some program has open.
function Remove-Path($Path) {
    try {
        if ([IO.Directory]::Exists($Path)) { [IO.Directory]::Delete($Path, $true) }
        if ([IO.File]::Exists($Path)) { [IO.File]::Delete($Path) }
        $true
    } catch [IO.IOException], [UnauthorizedAccessException] {
        $false
    }
}

function Wait-Until([double]$Seconds, [scriptblock]$Condition) {
    $waited = [Diagnostics.Stopwatch]::StartNew()
    while (-not (& $Condition)) {
        if ($waited.Elapsed.TotalSeconds -ge $Seconds) { return $false }
        [Threading.Thread]::Sleep(50)
    }
    $true
}

# A lock is a file that its holder shares with nobody. It ends with the process, so no process id can be mistaken.
function Open-Lock($Path, [IO.FileMode]$Mode) {
    try {
        [IO.FileStream]::new($Path, $Mode, [IO.FileAccess]::ReadWrite, [IO.FileShare]::None)
    } catch [IO.IOException] {
        if (-not [IO.File]::Exists($Path)) { throw }
    }
}

function Test-Locked($Path) {
    try {
        (Open-Shared $Path Open Read).Dispose()
        $false
    } catch [IO.FileNotFoundException], [IO.DirectoryNotFoundException] {
        $false
    } catch [IO.IOException] {
        $true
    }
}

# A marker is an empty file whose name holds the fact, so it appears atomically.
function Set-Marker($Entry, $Name) {
    $file = Open-Shared (Join-Name $Entry $Name) OpenOrCreate Write
    try { $file.Flush($true) } finally { $file.Dispose() }
}

# What follows "NAME." in a marker.
function Find-Marker($Entry, $Name) {
    if ([IO.Directory]::Exists($Entry)) {
        foreach ($path in [IO.Directory]::GetFiles($Entry, "$Name.*")) {
            return [IO.Path]::GetFileName($path).Substring($Name.Length + 1)
        }
    }
}

function Get-Entry($Step) { Join-Name (Get-OwnPath 'journal') $Step }

# The atomic step: only one process can create the claim. Returns its lock to that one, and nothing to the others.
function Request-Claim($Entry) {
    $null = [IO.Directory]::CreateDirectory($Entry)
    $claim = Open-Lock (Join-Name $Entry 'claim') CreateNew
    if ($claim) { $claim.Flush($true) }
    $claim
}

function Get-PowerShell { Get-SystemProgram 'WindowsPowerShell\v1.0\powershell.exe' }

# Arguments that make PowerShell call a function of this code, as stored in a directory. It is read as text, so that no
# execution policy applies.
function Get-CallArguments($Function, $Directory) {
    $literals = foreach ($text in $env:USERPROFILE, (Join-Name $Directory 'code'), $Directory) {
        "'" + [Management.Automation.Language.CodeGeneration]::EscapeSingleQuotedStringContent($text) + "'"
    }
    $call = '$env:USERPROFILE = {0}; . ([scriptblock]::Create([IO.File]::ReadAllText({1}))); $null = {3} {2}' -f ($literals + $Function)
    '-NoProfile -NonInteractive -EncodedCommand ' + [Convert]::ToBase64String([Text.Encoding]::Unicode.GetBytes($call))
}

function Start-Call($Function, $Directory) {
    Start-Detached "`"$(Get-PowerShell)`" $(Get-CallArguments $Function $Directory)" $env:USERPROFILE
}
