# Runs scripts, and passes on what they print through one pipe.

# $Sink is called with bytes and their count.
function New-Relay([scriptblock]$Sink) {
    $pipe = [IO.Pipes.AnonymousPipeServerStream]::new('In', 'Inheritable', 65536)
    $buffer = [byte[]]::new(65536)
    @{
        Pipe = $pipe
        Writer = [IO.Pipes.AnonymousPipeClientStream]::new([IO.Pipes.PipeDirection]::Out, $pipe.ClientSafePipeHandle)
        Buffer = $buffer
        Reading = $pipe.ReadAsync($buffer, 0, $buffer.Length)
        Sink = $Sink
    }
}

function Start-Script($Relay, $Path, $Directory, [string[]]$Variables, [bool]$DiesWithCaller) {
    $commandLine = if ($Path -like '*.ps1') {
        "`"$(Get-PowerShell)`" -NoProfile -NonInteractive -ExecutionPolicy Bypass -File `"$Path`""
    } else {
        "`"$(Get-SystemProgram 'cmd.exe')`" /d /s /c `"`"$Path`"`""
    }
    Start-Contained $commandLine $Directory $Variables $Relay.Writer.SafePipeHandle.DangerousGetHandle() $DiesWithCaller
}

# Passes on the next output, if some comes within the time.
function Step-Relay($Relay, [int]$Milliseconds) {
    if ($Relay.Reading.Wait($Milliseconds)) {
        $null = & $Relay.Sink $Relay.Buffer $Relay.Reading.Result
        $Relay.Reading = $Relay.Pipe.ReadAsync($Relay.Buffer, 0, $Relay.Buffer.Length)
    }
}

# Passes on all that has been written so far. A process in the background may hold the pipe open for ever, so the end
# is a mark that is sent through it.
function Sync-Relay($Relay) {
    $latin1 = [Text.Encoding]::GetEncoding(28591)
    $mark = [Guid]::NewGuid().ToString()
    $writing = $Relay.Writer.WriteAsync($latin1.GetBytes($mark), 0, $mark.Length)
    $rest = ''
    while (-not $rest.Contains($mark)) {
        $rest += $latin1.GetString($Relay.Buffer, 0, $Relay.Reading.Result)
        $Relay.Reading = $Relay.Pipe.ReadAsync($Relay.Buffer, 0, $Relay.Buffer.Length)
    }
    $writing.Wait()
    $bytes = $latin1.GetBytes($rest.Replace($mark, ''))
    $null = & $Relay.Sink $bytes $bytes.Length
}

# Discards what is still printed, for as long as any process holds the pipe. It would fail on a closed one.
function Close-Relay($Relay) {
    $Relay.Writer.Dispose()
    if ($Relay.Reading.Result -gt 0) { $Relay.Pipe.CopyTo([IO.Stream]::Null) }
}
