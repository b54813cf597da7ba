# Chooses where an upload is sent by SFTP, and then moves it into place.
#
# It is sent to a temporary name at its destination. A file that was moved from ~/.slipway would stay private.

# $Name is that of the source, and is empty for a directory of which only the contents are wanted.
function Set-UploadTarget($Kind, $Destination, $Name) {
    $target = Resolve-UserPath $Destination
    if ([IO.Directory]::Exists($target) -or ($Kind -eq 'file' -and $Destination.EndsWith('/'))) {
        $target = Join-Name $target $Name
    }
    $isDirectory = [IO.Directory]::Exists($target)
    if ($Kind -eq 'file' -and $isDirectory) { throw "$target is a directory." }
    if ($Kind -eq 'directory' -and [IO.File]::Exists($target)) { throw "$target is a file, not a directory." }
    $parent = if ($isDirectory) { $target } else { [IO.Path]::GetDirectoryName($target.TrimEnd('\/'.ToCharArray())) }
    $null = [IO.Directory]::CreateDirectory($parent)
    $temporary = Join-Name $parent ".slipway-$($Session.Token)"
    Add-Outlier $Session.Stage $temporary
    $Session.Upload = @{ From = $temporary; To = $target }
    "facts $(ConvertTo-Word $temporary)"
}

function Complete-Upload {
    Invoke-InSession { Move-IntoPlace $Session.Upload.From $Session.Upload.To }
}

function Move-IntoPlace($From, $To) {
    $isDirectory = [IO.Directory]::Exists($From)
    if ($isDirectory -and [IO.Directory]::Exists($To)) {
        foreach ($path in [IO.Directory]::GetFileSystemEntries($From)) {
            Move-IntoPlace $path (Join-Name $To ([IO.Path]::GetFileName($path)))
        }
        return
    }
    # A virus scanner holds a new file open for a moment.
    for ($try = 1; ; $try++) {
        try {
            if ($isDirectory) {
                [IO.Directory]::Move($From, $To)
            } elseif ([IO.File]::Exists($To)) {
                # This keeps the old file's access rules.
                [IO.File]::Replace($From, $To, [NullString]::Value)
            } else {
                [IO.File]::Move($From, $To)
            }
            return
        } catch [IO.IOException], [UnauthorizedAccessException] {
            if ($try -eq 10) { throw "${To}: $(Get-Cause $_)" }
            [Threading.Thread]::Sleep(200)
        }
    }
}
