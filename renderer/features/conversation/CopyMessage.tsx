import { Copy } from 'lucide-react'
import type { ReactNode } from 'react'
import type { Excerpt } from '../../../shared/models/conversation'
import { call } from '../../api/bridge'
import { attempt, copyNamed } from '../../domain/attempt'
import { Button } from '../../ui/Button'
import { useOwner } from './context'

/** Copies a prompt or a reply as it was written, also the part that is not shown yet. */
export function CopyMessage({ seq, body }: { seq: number; body: Excerpt }): ReactNode {
  const { id, subagent } = useOwner()
  async function wholeText(): Promise<string> {
    if (body.omittedChars === 0) return body.text
    const item = await call('sessions.item', { id, anchor: { subagent, seq } })
    return 'body' in item ? item.body.text : body.text
  }
  return (
    <Button
      variant="quiet"
      className="copy-message"
      title="Copy message"
      onClick={() => attempt(() => copyNamed('Message', wholeText()))}
    >
      <Copy />
    </Button>
  )
}
