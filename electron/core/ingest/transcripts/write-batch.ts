import type { Context } from '../../context'
import { fileAt, type FileRow, retireFiles, saveFile } from '../../db/files'
import { folderAt, saveFolder } from '../../db/folders'
import { saveHandoffWrite } from '../../db/handoff-files'
import { deleteMessage, insertMessages, type NewMessage, saveTouchedFile } from '../../db/messages'
import { firstPassage, indexPassages, passageAt } from '../../db/passages'
import { saveDamage } from '../../db/warnings'
import { saveWork } from '../../db/work-marks'
import { isForgotten } from '../../projects/exclusions'
import { locate } from '../../projects/locate'
import { keepKeys, type Piece } from './cursor'

/** `overtaken`: another process wrote the same file meanwhile, and this piece was dropped. */
export type PieceOutcome = 'written' | 'overtaken' | 'forgotten'

/** Messages and offsets change in one transaction, so a crash neither loses nor repeats a line. */
export async function writeBatch(context: Context, pieces: Piece[]): Promise<PieceOutcome[]> {
  const outcomes = await context.mirror.write(() => {
    const messages: { fileId: number; message: NewMessage }[] = []
    const passages: number[] = []
    const written = pieces.map((piece): PieceOutcome => {
      const { sessionId, cwd, role } = piece.row
      if (isForgotten(context, sessionId, role === 'session' ? cwd : null)) return 'forgotten'
      const before = fileAt(context.mirror, piece.row.path)
      if (isOvertaken(before, piece)) return 'overtaken'
      const fileId = savePiece(context, piece)
      for (const message of piece.messages) {
        messages.push({ fileId, message })
        if (message.text !== null) passages.push(passageAt(fileId, message.seq))
      }
      for (const seq of piece.withdrawnSeqs) passages.push(passageAt(fileId, seq))
      if (fileId !== before?.id || before.title !== piece.row.title)
        passages.push(firstPassage(fileId))
      return 'written'
    })
    insertMessages(context.mirror, messages)
    indexPassages(context.mirror, passages)
    return written
  })
  pieces.filter(({ isLast }, at) => isLast && outcomes[at] === 'written').forEach(keepKeys)
  return outcomes
}

function isOvertaken(now: FileRow | undefined, { cursor: { base } }: Piece): boolean {
  return now?.id !== base?.id || now?.size !== base?.size || now?.stamp !== base?.stamp
}

function savePiece(context: Context, piece: Piece): number {
  const { mirror } = context
  const { cursor, row } = piece
  if (cursor.base && cursor.replacesBase) retireFiles(mirror, [cursor.base])
  const id = saveFile(mirror, row, cursor.replacesBase ? null : (cursor.base?.id ?? null))
  cursor.base = { id, size: row.size, stamp: row.stamp }
  cursor.replacesBase = false

  const mayStandForSession = row.role === 'session' || cursor.reading.facts.origin?.by === 'agent'
  if (mayStandForSession && row.cwd !== null && !folderAt(mirror, row.cwd)) {
    saveFolder(mirror, { cwd: row.cwd, ...locate(context, row.cwd) })
  }
  for (const seq of piece.withdrawnSeqs) deleteMessage(mirror, id, seq)
  for (const damage of piece.damage) saveDamage(mirror, id, damage)
  for (const path of piece.touchedFiles) saveTouchedFile(mirror, id, path)
  for (const { seq, path } of piece.handoffWrites) saveHandoffWrite(mirror, id, seq, path)
  saveWork(mirror, id, piece.work)
  return id
}
