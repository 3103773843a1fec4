import { readFile } from 'node:fs/promises'
import path from 'node:path'

/** Sent with every answer, in the window and in a browser. */
export const SECURITY_HEADERS = {
  'content-security-policy': [
    "default-src 'self'",
    "img-src 'self' data:",
    "object-src 'none'",
    "base-uri 'none'",
    "form-action 'none'",
    "frame-ancestors 'none'",
  ].join('; '),
  'x-content-type-options': 'nosniff',
  'referrer-policy': 'same-origin',
  'cross-origin-opener-policy': 'same-origin',
  'cross-origin-resource-policy': 'same-origin',
}

const CONTENT_TYPES: Record<string, string> = {
  '.html': 'text/html; charset=utf-8',
  '.js': 'text/javascript; charset=utf-8',
  '.css': 'text/css; charset=utf-8',
  '.svg': 'image/svg+xml',
  '.png': 'image/png',
  '.woff2': 'font/woff2',
}

/** One plain name, so that no address can lead out of the folder. */
const ASSET = /^\/assets\/\w[\w.-]*$/

export interface PageFile {
  content: Buffer<ArrayBuffer>
  contentType: string
}

/** The built interface's file at a URL path, or null. */
export async function readPageFile(pageDir: string, urlPath: string): Promise<PageFile | null> {
  if (urlPath !== '/' && !ASSET.test(urlPath)) return null
  const file = path.join(pageDir, urlPath === '/' ? 'renderer/index.html' : urlPath)
  const contentType = CONTENT_TYPES[path.extname(file)] ?? 'application/octet-stream'
  try {
    return { content: await readFile(file), contentType }
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'ENOENT') return null
    throw error
  }
}
