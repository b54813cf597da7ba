# Runs RealWindowsTest against the runner's own OpenSSH server, with each login shell.
name: Windows

on:
  workflow_dispatch:
  push:
    paths:
      - .github/workflows/windows.yml
      - executor-service/**
  pull_request:
    paths:
      - .github/workflows/windows.yml
      - executor-service/**

permissions:
  contents: read

jobs:
  host:
    strategy:
      fail-fast: false
      matrix:
        os: [windows-2022, windows-2025]
        login-shell: [cmd, powershell]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    defaults:
      run:
        shell: powershell
    env:
      QUARKUS_ANALYTICS_DISABLED: "true"
      WINDOWS_TEST_HOST: 127.0.0.1
      WINDOWS_TEST_USER: slipway
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-java@v4
        with:
          distribution: temurin
          java-version: "21"
          cache: maven
      - name: Start OpenSSH
        run: |
          if (-not (Get-Service sshd -ErrorAction Ignore)) {
            Add-WindowsCapability -Online -Name OpenSSH.Server~~~~0.0.1.0
          }
          Start-Service sshd
      - name: Make PowerShell the login shell
        if: matrix.login-shell == 'powershell'
        run: |
          if (-not (Test-Path HKLM:\SOFTWARE\OpenSSH)) { New-Item HKLM:\SOFTWARE\OpenSSH }
          Set-ItemProperty HKLM:\SOFTWARE\OpenSSH DefaultShell "$PSHOME\powershell.exe"
      - name: Add an administrator
        run: |
          $password = "Aa1-$([Guid]::NewGuid())"
          "::add-mask::$password"
          New-LocalUser $env:WINDOWS_TEST_USER -Password (ConvertTo-SecureString $password -AsPlainText -Force)
          Add-LocalGroupMember Administrators $env:WINDOWS_TEST_USER
          Add-Content $env:GITHUB_ENV "WINDOWS_TEST_PASSWORD=$password"
      - name: Test
        shell: cmd
        run: mvn -B -Dquick -pl executor-service -am test -Dtest=RealWindowsTest -Dsurefire.failIfNoSpecifiedTests=false
