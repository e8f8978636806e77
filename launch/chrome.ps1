# Starts Chrome, Chromium, Edge or Brave with a debugging port. Takes the flags of `cdpagent launch`.
$venv = Join-Path (Split-Path $PSScriptRoot) '.venv'
foreach ($program in "$venv/Scripts/cdpagent.exe", "$venv/bin/cdpagent", 'cdpagent') {
    if (Get-Command $program -CommandType Application -ErrorAction SilentlyContinue) {
        & $program launch @args
        exit $LASTEXITCODE
    }
}
[Console]::Error.WriteLine('cdpagent is not installed; see docs/setup.md.')
exit 1
