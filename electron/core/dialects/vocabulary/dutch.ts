import type { Vocabulary } from './roles'

export const dutch: Vocabulary = {
  next: `volgende stappen, volgende stap, vervolgstappen, volgende acties, hoe nu verder`,
  nextSession: `volgende sessie, nieuwe sessie`,
  remaining: `nog te doen, openstaand, openstaande punten, open punten`,
  done: `gedaan, ^afgerond, ^voltooid`,
  partial: `in uitvoering`,
  decisions: `beslissingen, besluiten`,
  questions: `open vragen`,
  cautions: `valkuilen, let op, bekende problemen`,
  files: `bestanden`,
  goal: `=doel, =doelen`,
  summary: `=samenvatting`,
  context: `=achtergrond, =overzicht, ^wat is dit`,
  state: `huidige staat, huidige stand, stand van zaken`,
  updated: `=bijgewerkt, =laatst bijgewerkt`,
  head: `=laatste commit`,

  filler: `huidige, belangrijke, deze, sessie`,
  handoff: `overdracht`,
  aboutTheFile: `dit document, dit bestand, lees dit`,
}
