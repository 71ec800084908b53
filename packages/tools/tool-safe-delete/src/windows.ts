import { win32 } from 'node:path'
import { type Backend, failedAttempt } from './backend.ts'

// Windows deletes for good, and without a word, what the Recycle Bin will not take. So the script first rules out each
// reason for that, and afterwards prints the item's place in the bin.
const SCRIPT = String.raw`
$ErrorActionPreference = 'Stop'
[Console]::OutputEncoding = New-Object Text.UTF8Encoding $false
$path = $env:BELAY_TRASH_PATH
$drive = [IO.Path]::GetPathRoot($path)
if ($drive.StartsWith('\\') -or ([IO.DriveInfo]$drive).DriveType -ne 'Fixed') { throw 'This drive has no Recycle Bin.' }
$volume = Get-CimInstance Win32_Volume | Where-Object { $_.Name -and $path.StartsWith($_.Name, 'OrdinalIgnoreCase') } |
  Sort-Object { $_.Name.Length } | Select-Object -Last 1
if (-not $volume -or $volume.DeviceID -notmatch '\{.+\}') { throw 'This drive has no Recycle Bin.' }
$settings = ':\Software\Microsoft\Windows\CurrentVersion\'
$bin = Get-ItemProperty -LiteralPath ('HKCU' + $settings + 'Explorer\BitBucket\Volume\' + $Matches[0]) -ErrorAction Ignore
$off = 'HKCU', 'HKLM' | Where-Object { (Get-ItemProperty ($_ + $settings + 'Policies\Explorer') -ErrorAction Ignore).NoRecycleFiles }
if (-not $bin -or $bin.NukeOnDelete -or $off) { throw 'The Recycle Bin is not turned on for this drive.' }
$folder = [IO.Directory]::Exists($path)
$items = @(Get-Item -LiteralPath $path -Force)
if ($folder) { $items += @(Get-ChildItem -LiteralPath $path -Recurse -Force) }
$size = 0
foreach ($item in $items) {
  if ($item.FullName.Length -ge 260) { throw 'A path is too long for the Recycle Bin.' }
  if (-not $item.PSIsContainer) { $size += $item.Length }
}
if ($size -ge [long]$bin.MaxCapacity * 1MB) { throw 'It is too large for the Recycle Bin.' }
$shell = New-Object -ComObject Shell.Application
$before = @($shell.NameSpace(10).Items() | ForEach-Object { $_.Path })
Add-Type -AssemblyName Microsoft.VisualBasic
if ($folder) { [Microsoft.VisualBasic.FileIO.FileSystem]::DeleteDirectory($path, 'OnlyErrorDialogs', 'SendToRecycleBin') }
else { [Microsoft.VisualBasic.FileIO.FileSystem]::DeleteFile($path, 'OnlyErrorDialogs', 'SendToRecycleBin') }
$shell.NameSpace(10).Items() | ForEach-Object { $_.Path } | Where-Object { $before -notcontains $_ } | Select-Object -First 1`

export const windows: Backend = async (path, run) => {
  // By its full path, since Windows looks for a bare name in the current folder first.
  const program = win32.join(process.env.SystemRoot ?? 'C:\\Windows', 'System32/WindowsPowerShell/v1.0/powershell.exe')
  const exit = await run([program, '-NoProfile', '-NonInteractive', '-Command', SCRIPT], { BELAY_TRASH_PATH: path })
  if (exit.status !== 'done') return failedAttempt('PowerShell', exit)
  if (!exit.text) return { status: 'uncertain', reason: 'the Recycle Bin does not show it' }
  return { status: 'moved', location: `the Recycle Bin, as ${exit.text}` }
}
