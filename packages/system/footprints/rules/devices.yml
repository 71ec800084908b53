title: Phones, simulators and boards
rules:
  adb:
    valueFlags: [-s, -t, -H, -P, -L]
    local:
      - devices|version|get-state|get-serialno|wait-for-*|start-server|kill-server|connect|disconnect|forward|reverse
      - logcat|bugreport|pull|install|install-multiple
      - shell|exec-out getprop|dumpsys|logcat|ls|cat|ps|top|df|du|id|pidof|stat|grep|screencap|screenrecord|input
      - shell|exec-out uiautomator dump
      - shell pm list|path|dump
      - shell cmd package list
      - shell am start|force-stop|instrument
      - shell settings get|list
      - shell wm size|density
    changes: [shell wm size|density *, shell ... rm]
    runsElsewhere: [shell|exec-out COMMAND]
    otherwise: changes
    risk: other
    reason: may change or erase what is on a device
    examples:
      ask: [adb shell pm clear com.example, adb -s emulator-5554 uninstall com.example, adb shell rm -r /sdcard/DCIM]
      allow: [adb devices, adb logcat -d, adb shell pm list packages, adb install -r app.apk]

  android shell:
    programs: [getprop, dumpsys, logcat, pm list, pm path]
    otherwise: looks
    examples: { allow: [adb shell "pm list packages | grep example"] }

  fastboot:
    programs: [fastboot, heimdall]
    valueFlags: [-s, --slot]
    looks: [devices, getvar, flashing get_unlock_ability, oem device-info, detect, print-pit]
    otherwise: changes
    risk: other
    reason: may flash or erase a device
    examples: { ask: [fastboot -w, fastboot flashing unlock], allow: [fastboot devices, fastboot getvar all] }

  simctl:
    valueFlags: [--set]
    changes: [erase, delete, uninstall, keychain * reset, runtime delete]
    runs: [spawn * COMMAND]
    local: [spawn * log]
    otherwise: local
    dryRun: [runtime delete -n|--dry-run]
    risk: other
    reason: erases a simulator or its data
    examples:
      ask: [xcrun simctl erase all, xcrun simctl uninstall booted com.example]
      allow: [xcrun simctl list devices, xcrun simctl boot iPhone, xcrun simctl push booted com.example x.apns]

  devicectl:
    valueFlags: [-d, --device]
    local: [list, device info, device install, device process launch, device copy from]
    otherwise: changes
    risk: other
    reason: may change or erase what is on a device
    examples:
      ask: [xcrun devicectl device uninstall app --device A com.example]
      allow: [xcrun devicectl list devices, xcrun devicectl device info apps --device A]

  ios tools:
    programs: [idb, ideviceinstaller, ios-deploy, cfgutil, idevicebackup2]
    changes: [uninstall|erase|delete|delete-all|restore|remove-app|clear-keychain, file rm, --uninstall*|--rm|--rmtree]
    otherwise: local
    risk: other
    reason: may erase what is on a device
    examples: { ask: [cfgutil erase, ideviceinstaller uninstall com.example], allow: [idb list-targets] }

  android sdk:
    programs: [avdmanager, sdkmanager, emulator]
    changes: [delete, create -f|--force, --uninstall, -wipe-data]
    otherwise: local
    risk: other
    reason: erases an emulator or a part of the SDK
    examples:
      ask: [avdmanager delete avd -n Pixel, emulator -avd Pixel -wipe-data]
      allow: [avdmanager list avd, emulator -list-avds]

  esptool:
    programs: [esptool, esptool.py, espefuse, espefuse.py, espflash]
    valueFlags: [-p, --port, -b, --baud, -c, --chip, --before, --after]
    local: [read*, verify*, chip*, flash_id|flash-id, "*info", summary, dump*, elf2image, merge*, monitor, version]
    changes: [read_protect_efuse|read-protect-efuse]
    otherwise: changes
    risk: other
    reason: may flash or erase a board
    examples: { ask: [esptool.py -p /dev/ttyUSB0 erase_flash, espefuse burn-efuse X], allow: [esptool chip-id] }

  firmware builds:
    programs: [idf.py, west, pio, platformio, arduino-cli]
    valueFlags: [-p, --port, -b, -e, -d, -t, --target]
    changes:
      - ... flash|app-flash|erase-flash|erase_flash|upload|burn-bootloader|efuse-burn*
      - run -t|--target=upload*|erase
      - compile -u|--upload
      - pkg|package publish|unpublish
    otherwise: local
    risk: other
    reason: may flash a board or publish a package
    examples: { ask: [idf.py build flash, pio run -t upload, west flash], allow: [pio run -t clean, idf.py fullclean] }

  flashrom:
    changes: [-w|--write|-E|--erase|--wp-*able|--wp-range]
    otherwise: local
    risk: other
    reason: flashes or erases a chip
    examples: { ask: [flashrom -p internal -w bios.bin], allow: [flashrom -p internal -r bios.bin] }

  avrdude:
    changes: [-e, "-U=*:w:*|*.hex|*.elf"]
    local: ["-U=*:r:*|*:v:*"]
    otherwise: local
    risk: other
    reason: flashes or erases a chip
    examples: { ask: ["avrdude -p m328p -U flash:w:app.hex"], allow: ["avrdude -p m328p -U flash:r:app.hex:i"] }

  programmers:
    programs: [st-flash, picotool, probe-rs, pyocd, nrfjprog, dfu-util, mpremote]
    changes:
      - write|erase|load|flash|download|run
      - ... rm|rmdir
      - otp load|set
      - -D|--download|--program|--erase*|--chiperase|--recover
    otherwise: local
    risk: other
    reason: flashes or erases a board
    examples: { ask: [st-flash erase, nrfjprog --eraseall, dfu-util -D app.bin], allow: [probe-rs list, dfu-util -l] }

  fwupdmgr:
    local: [get-*, security, search, refresh]
    otherwise: changes
    risk: other
    reason: changes the machine's firmware
    examples: { ask: [fwupdmgr update], allow: [fwupdmgr get-devices] }

  ipmitool:
    valueFlags: [-I, -H, -U, -P]
    reads: [power|chassis status, chassis power status, sdr, sensor, sel list|elist|info, lan|fru print, mc info]
    changes: [sensor thresh]
    otherwise: changes
    risk: other
    reason: controls a server's hardware
    examples: { ask: [ipmitool -H bmc chassis power off], allow: [ipmitool -H bmc chassis power status] }
