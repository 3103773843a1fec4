import { type Browser, chromium } from 'playwright'
import { findChromium } from './system-packages.ts'

/** For Chromium and Electron under test: no graphics card, and no host but this one. */
export const CHROMIUM_FLAGS = [
  '--disable-gpu',
  '--disable-quic',
  '--font-render-hinting=none',
  '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost',
]

/** The system's Chromium, else an installed Chrome. Playwright's own download is never needed. */
export function launchChromium(): Promise<Browser> {
  const executablePath = findChromium()
  return chromium.launch({
    ...(executablePath ? { executablePath } : { channel: 'chrome' }),
    args: CHROMIUM_FLAGS,
  })
}
