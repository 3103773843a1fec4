import type { Vocabulary } from './roles'

export const portuguese: Vocabulary = {
  next: `próximos passos, próximo passo, próxima ação, próximas ações, próxima tarefa`,
  nextSession: `^próxima sessão`,
  remaining: `^pendências, ^pendente, ^pendentes, o que falta, a fazer`,
  resume: `como retomar, como continuar`,
  done: `^feito, foi feito, ^concluído, está pronto, =entregue`,
  partial: `em andamento, em progresso`,
  notDone: `não feito, não iniciado, não implementado`,
  decisions: `decisões`,
  failedApproaches: `não funcionou, tentativas`,
  questions: `perguntas, dúvidas, bloqueios, questões em aberto`,
  cautions: `armadilhas, cuidados, atenção, problemas conhecidos, riscos, restrições, não fazer`,
  files: `^arquivos`,
  goal: `=tarefa`,
  summary: `=resumo`,
  context: `=visão geral, ^o que é`,
  state: `onde paramos, onde estamos`,
  date: `=data`,
  updated: `=atualizado, =atualizado em, =última atualização`,
  project: `=projeto`,

  filler: `atual, da, desta, nesta, sessão, prioridade, imediato, imediatos, ordem`,
  nothing: `nenhum, nenhuma`,
  clean: `limpo, limpa`,
  aboutTheFile: `este arquivo, leia este`,
  aboutTheList: `seguintes, ordem, prioridade`,
}
