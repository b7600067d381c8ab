appId: app.pilothouse.desktop
productName: Pilothouse
artifactName: pilothouse-${version}-${os}-${arch}.${ext}
icon: build/icons/icon.png
# No feed, so such a build checks for no updates. build/release.ts names the repository that it runs in.
publish: null

directories:
  output: release

# The packages under "dependencies" are added to these.
files:
  - dist/**
  - LICENSE
  - "!**/*.{map,md,d.ts,d.mts,d.cts}"
  - "!node_modules/{@libsql,@napi-rs}/*musl*/**"
asarUnpack:
  - node_modules/{@libsql,@napi-rs}/**
  # A browser loads an extension from a real folder.
  - dist/extension/**
# The native packages use Node-API, so the same binaries serve Node and Electron.
npmRebuild: false
# Adds the Visual C++ runtime to the Windows app, and checks what its binaries import.
afterPack: ./build/after-pack.cjs

electronFuses:
  # On, so that the `pilothouse` command and Claude Desktop's connection need no Node. See docs/building.md.
  runAsNode: true
  enableNodeOptionsEnvironmentVariable: false
  enableNodeCliInspectArguments: false
  enableCookieEncryption: true
  enableEmbeddedAsarIntegrityValidation: true
  onlyLoadAppFromAsar: true
  grantFileProtocolExtraPrivileges: false
  # Setting fuses breaks the signature that Electron comes with, and Apple silicon runs nothing unsigned.
  resetAdHocDarwinSignature: true

mac:
  # People download the dmg, and the updater takes the zip.
  target: [dmg, zip]
  hardenedRuntime: true
  entitlements: build/entitlements.mac.plist
  entitlementsInherit: build/entitlements.mac.plist
  category: public.app-category.productivity
  extraResources:
    - { from: build/launchers/pilothouse, to: bin/pilothouse }

win:
  # libsql has no build for Windows on Arm, which runs this one by emulation.
  target: { target: nsis, arch: x64 }
  extraResources:
    - { from: build/launchers/pilothouse.cmd, to: bin/pilothouse.cmd }

appImage:
  # An update keeps the file's name, so that names no version.
  artifactName: pilothouse-${os}-${arch}.${ext}

linux:
  target: [AppImage, deb]
  # `pilothouse` is the command's name.
  executableName: pilothouse-desktop
  category: Utility
  maintainer: The Pilothouse project
  extraResources:
    - { from: build/launchers/pilothouse, to: bin/pilothouse }
