import { protocol, session } from 'electron'
import { bundlePath } from '../../host/bundle'
import { readPageFile, SECURITY_HEADERS } from '../../host/page-files'

const SCHEME = 'baton'
export const PAGE_URL = `${SCHEME}://app/`
const SEND_MS = 10

/** Must run before the app is ready. */
export function registerPageScheme(): void {
  protocol.registerSchemesAsPrivileged([
    {
      scheme: SCHEME,
      privileges: { standard: true, secure: true, supportFetchAPI: true, codeCache: true },
    },
  ])
}

/** Serves the page and denies it all else. It waits for a window, as a session costs memory. */
export function preparePageSession(): void {
  if (protocol.isProtocolHandled(SCHEME)) return
  const { defaultSession } = session
  defaultSession.setPermissionRequestHandler((_contents, _permission, reply) => reply(false))
  defaultSession.setPermissionCheckHandler(() => false)
  defaultSession.on('will-download', (event) => event.preventDefault())
  // The spellchecker would download its dictionaries from Google.
  defaultSession.setSpellCheckerEnabled(false)
  defaultSession.setSpellCheckerLanguages([])

  protocol.handle(SCHEME, async ({ url }) => {
    const { pathname } = new URL(url)
    const file = await readPageFile(bundlePath('dist/renderer'), pathname)
    // Once the page is on its way, this process is idle, and can load what the page's calls need.
    if (pathname === '/') setTimeout(() => void import('../../host/host-calls'), SEND_MS)
    if (!file) return new Response(null, { status: 404 })
    return new Response(file.content, {
      headers: { ...SECURITY_HEADERS, 'content-type': file.contentType },
    })
  })
}
