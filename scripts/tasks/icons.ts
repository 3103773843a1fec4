/** Renders the SVG drawings in `resources/` to the files that each system wants. */
import { readFileSync, writeFileSync } from 'node:fs'
import path from 'node:path'
import type { Page } from 'playwright'
import { launchChromium } from '../tools/chromium.ts'
import { ROOT } from '../tools/programs.ts'

/** Mid tones, which show on a light panel and on a dark one. */
const TRAY_COLOURS = { normal: '#7468f5', attention: '#e5484d', copied: '#23a05a' }
const TRAY_ICO_SIZES = [16, 20, 24, 32, 48]

const resource = (name: string): string => path.join(ROOT, 'resources', name)

export async function run(): Promise<void> {
  const browser = await launchChromium()
  try {
    const page = await browser.newPage()
    writeFileSync(resource('icon.png'), await render(page, 'icon.svg', 512))
    for (const [state, colour] of Object.entries(TRAY_COLOURS)) {
      const name = `tray/${state}`
      const svg = `${name}.svg`
      writeFileSync(resource(`${name}.png`), await render(page, svg, 48, colour))
      writeFileSync(resource(`${name}Template.png`), await render(page, svg, 16))
      writeFileSync(resource(`${name}Template@2x.png`), await render(page, svg, 32))
      const images = new Map<number, Buffer>()
      for (const size of TRAY_ICO_SIZES) images.set(size, await render(page, svg, size, colour))
      writeFileSync(resource(`${name}.ico`), toIco(images))
    }
  } finally {
    await browser.close()
  }
}

async function render(page: Page, svg: string, size: number, colour = '#000'): Promise<Buffer> {
  await page.setViewportSize({ width: size, height: size })
  const style = `body { margin: 0; color: ${colour} } svg { display: block }`
  await page.setContent(`<style>${style}</style>${readFileSync(resource(svg), 'utf8')}`)
  return page.screenshot({ omitBackground: true })
}

/** An ICO file is a 6-byte header, a 16-byte entry for each size, and then the PNGs. */
function toIco(images: Map<number, Buffer>): Buffer {
  const head = Buffer.alloc(6 + 16 * images.size)
  head.writeUInt16LE(1, 2)
  head.writeUInt16LE(images.size, 4)
  let entry = 6
  let byteOffset = head.length
  for (const [size, png] of images) {
    head.fill(size, entry, entry + 2)
    head.writeUInt16LE(1, entry + 4)
    head.writeUInt16LE(32, entry + 6)
    head.writeUInt32LE(png.length, entry + 8)
    head.writeUInt32LE(byteOffset, entry + 12)
    entry += 16
    byteOffset += png.length
  }
  return Buffer.concat([head, ...images.values()])
}
