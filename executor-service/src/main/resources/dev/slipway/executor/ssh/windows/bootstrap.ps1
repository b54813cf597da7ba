# All that goes on the login shell's command line. The rest of the code comes as the first line of the input.
$requests = [IO.StreamReader]::new([Console]::OpenStandardInput())
$code = [Text.Encoding]::UTF8.GetString([Convert]::FromBase64String($requests.ReadLine()))
. ([scriptblock]::Create($code))
$null = Invoke-Session $requests $code
