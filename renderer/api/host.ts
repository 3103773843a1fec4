import { call, isDesktop } from './bridge'

/** Takes a promise too, since Safari lets a page copy only what it began copying during the click. */
export async function copyText(text: string | Promise<string>): Promise<void> {
  if (isDesktop) {
    await call('host.copy', { text: await text })
    return
  }
  const blob = Promise.resolve(text).then((value) => new Blob([value], { type: 'text/plain' }))
  await Promise.all([blob, navigator.clipboard.write([new ClipboardItem({ 'text/plain': blob })])])
}
