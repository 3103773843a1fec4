# `npm run package` builds this for the current system. See docs/install.md.
appId: app.baton.desktop
productName: Baton
artifactName: ${productName}-${version}-${os}-${arch}.${ext}
icon: resources/icon.png
directories:
  output: release

# All but SQLite is bundled into dist.
files:
  - dist/*/**
  - resources/icon.png
  - resources/tray/*.{png,ico}
  - LICENSE
  - '!**/node_modules/node-addon-api/**'
  - '!**/node_modules/better-sqlite3/{deps,src}/**'
  - '!**/node_modules/better-sqlite3/prebuilds/!(${platform}-${arch}.node)'
asarUnpack:
  - '**/*.node'
# SQLite's prebuilt binding uses Node-API, so it fits Electron as it is.
npmRebuild: false
# Chromium's own texts. macOS calls the language `en`.
electronLanguages: [en, en-US]

electronFuses:
  # The `baton` command, hooks and the MCP server run on the app's Electron.
  runAsNode: true
  enableNodeOptionsEnvironmentVariable: false
  enableNodeCliInspectArguments: false
  enableEmbeddedAsarIntegrityValidation: true
  onlyLoadAppFromAsar: true
  grantFileProtocolExtraPrivileges: false
  # Setting a fuse breaks the signature without which Apple silicon starts nothing.
  resetAdHocDarwinSignature: true

mac:
  target: [dmg, zip]
  category: public.app-category.developer-tools
  extendInfo:
    # No Dock icon until a window opens.
    LSUIElement: true

win:
  target: [nsis]

linux:
  target: [deb, AppImage]
  # `baton` is the command's name.
  executableName: baton-app
  category: Development
  maintainer: The Baton project
  synopsis: Keeps the thread of coding-agent sessions
  syncDesktopName: true

deb:
  recommends: [git, libappindicator3-1]

# Baton never updates itself.
publish: null
