# Prints whatever in Slipway's PowerShell would not work in Windows PowerShell 5.1, as far as its text can show.
param($Directory)
$ErrorActionPreference = 'Stop'

# Each of these is in PowerShell 5.1 on .NET Framework 4.6. Look a new one up before adding it.
$known = @{}
foreach ($word in -split (Get-Content -Raw "$PSScriptRoot/known-in-5.1.txt")) { $known[$word] = $true }

$trees = foreach ($file in Get-ChildItem $Directory -Filter *.ps1) {
    $tokens = $errors = $null
    [Management.Automation.Language.Parser]::ParseFile($file.FullName, [ref]$tokens, [ref]$errors)
    $newer = $tokens | Where-Object Kind -In AndAnd, OrOr, QuestionMark, QuestionQuestion, QuestionQuestionEquals, QuestionDot, QuestionLBracket, Clean
    $escapes = $tokens | Where-Object Text -CMatch '^@?"[\s\S]*`[eu]'
    foreach ($fault in @($errors) + $newer + $escapes | Where-Object { $_ }) { Write-Host "$($file.Name):$($fault.Extent.StartLineNumber): $fault" }
}
$nodes = $trees | ForEach-Object { $_.FindAll({ $true }, $true) }
$functions = @($nodes | Where-Object { $_.GetType().Name -eq 'FunctionDefinitionAst' }).Name
$keys = @($nodes | Where-Object { $_.GetType().Name -eq 'HashtableAst' }).KeyValuePairs.Item1.Value
$used = foreach ($node in $nodes) {
    switch ($node.GetType().Name) {
        CommandAst { if ($node.GetCommandName() -notin $functions) { $node.GetCommandName() } }
        CommandParameterAst { "-$($node.ParameterName)" }
        { $_ -in 'TypeExpressionAst', 'TypeConstraintAst' } { "[$($node.TypeName.FullName)]" }
        MemberExpressionAst { if ($node.Member.Value -notin $keys) { ".$($node.Member.Value)" } }
        InvokeMemberExpressionAst { "$(if ($node.Static) { $node.Expression }).$($node.Member.Value)/$($node.Arguments.Count)" }
        VariableExpressionAst { if ("$node" -match '^\$(Is(Windows|Linux|MacOS|CoreCLR)|PSStyle)$') { "$node" } }
    }
}
$used | Where-Object { $_ -and -not $known[$_] } | Sort-Object -Unique

Add-Type -Path "$Directory/Native.cs" -CompilerOptions '/langversion:5'
if ([IntPtr]::Size -eq 8) {
    $sizes = @{ StartupInfo = 104; ProcessInformation = 24; JobLimits = 144 }
    foreach ($name in $sizes.Keys) {
        $size = [Runtime.InteropServices.Marshal]::SizeOf((New-Object "Slipway.Native+$name"))
        if ($size -ne $sizes[$name]) { "$name has $size bytes" }
    }
}
