// Words that decide nothing alone. What each list is worth stands in `freeform/points.json`.
import { phraseFinder } from './find-phrases'

const HINTS = {
  /** In a heading: work that is still to come. */
  plan: `task, tasks, plan, plans, steps, step, phase, priority, priorities, prioritized, backlog,
    order, immediate, recommended, recommendation, recommendations, suggested, proposed,
    implement, implementation, deliverables, todo, action, actions, next, upcoming, future, start,
    continue, continuation, resume, first, pending, remaining, remains, left, open, outstanding,
    needed, needs, must, should, scope, milestone, sprint, roadmap, wave, checklist, follow,
    followup, to do, to build, to fix, p0, p1, 任务, 任務, 计划, 計畫, 步骤, 步驟, 阶段, 階段,
    优先, 優先, 建议, 建議, 顺序, 实施, 继续, 繼續, 续接, 接手, 恢复, 待, 下一, 后续, 後續, 需要,
    要做, 先做, 清单, 方向, タスク, 手順, 予定, 課題, 今後, 次, 再開, 残, 依頼, 작업, 계획, 단계,
    우선, 다음, 남은, 할 것, 할 일, 해야, 예정, 과제, tarea, tareas, tarefa, tarefas, pasos,
    passos, paso, passo, fase, prioridad, prioridade, orden, ordem, continuar, retomar, pendiente,
    pendientes, pendente, próximo, próxima, próximos, siguiente, falta, plano, aufgabe, aufgaben,
    schritt, schritte, priorität, reihenfolge, offen, offene, nächste, nächster, weiter, tâche,
    tâches, étape, étapes, priorité, reste, suite, prochaine, prochain, faire, prossimo, prossimi,
    passi, fare, план, задача, задачи, шаг, шаги, приоритет, дальше, следующий, следующие,
    осталось, сделать, фазы, neste, næste, prioritet, rekomendasi, kroki, adım, adımlar, sonraki`,
  /** Verbs that open an order. */
  action: `add, address, adjust, align, analyze, apply, approve, ask, audit, await, backfill,
    begin, benchmark, bring, build, bump, capture, change, check, choose, clean, clear, close,
    collect, commit, compare, complete, configure, confirm, connect, consider, consolidate,
    continue, convert, copy, cover, create, cut, debug, decide, define, delete, deploy, design,
    determine, diagnose, disable, do, document, download, draft, drop, edit, enable, ensure,
    evaluate, execute, expand, explore, export, expose, extend, extract, figure, fill, finalize,
    find, finish, fix, flip, gather, generate, get, give, go, handle, harden, hook, identify,
    implement, import, improve, initialize, inspect, install, integrate, introduce, investigate,
    kick, land, launch, link, load, log, look, make, measure, merge, migrate, monitor, move,
    obtain, open, optimize, perform, pick, plan, point, polish, populate, port, prepare, proceed,
    profile, promote, prove, provide, provision, publish, pull, push, put, re, rebase, rebuild,
    reconcile, record, redeploy, reduce, refactor, refine, refresh, register, release, remove,
    rename, repair, replace, reproduce, rerun, research, resolve, restart, restore, resume,
    retest, retry, revert, review, revisit, rewrite, rotate, run, scaffold, schedule, seed,
    select, send, set, ship, show, smoke, split, start, submit, support, swap, switch, sync, tag,
    take, test, tighten, trace, train, triage, trigger, try, tune, turn, update, upgrade, upload,
    validate, verify, wait, watch, wire, write, 实现, 實作, 添加, 增加, 新增, 补, 補, 完善, 修复,
    修正, 测试, 測試, 验证, 驗證, 确认, 確認, 检查, 运行, 执行, 部署, 继续, 优化, 接入, 把, 将,
    先, 在, 做, 跑, 写, 配置, 提交, 更新, 建立, 创建, 等待`,
  /** Verbs that send the reader to a document. */
  prepare: `read, reread, skim, see, refer, lee, leer, leia, ler, lies, lesen, lire, leggi,
    прочитай, прочитать, 读, 阅读, 先读, 讀, 閱讀, 先阅读, 読む, 읽기, 읽고`,
  /** Words of a standing rule. */
  rule: `never, dont, do not, always, must not, avoid, keep, preserve, only, no, rule, rules, not,
    不要, 禁止, 不得, 必须, 勿, 规则, 금지, nunca, siempre, nie, nicht`,
  /** Words of a report on finished work. */
  report: `done, complete, completed, fixed, added, implemented, shipped, merged, passed, passing,
    pass, green, verified, resolved, deployed, live, working, works, finished, closed, pushed,
    committed, successfully, 已, 完成, 完了, 済, 완료, hecho, feito, concluído, completado,
    erledigt, fertig, готово, сделано`,
  /** In a heading: what the work is. */
  about: `what, goal, goals, objective, purpose, mission, overview, summary, context, background,
    about, project, product, scope, problem, why, focus, task, vision, identity, intro,
    introduction, description, snapshot, current, active, story, feature, orientation, tl dr,
    目标, 目標, 目的, 项目, 專案, 概, 背景, 简介, 定位, 什么, 什麼, プロジェクト, はじめに,
    프로젝트, 개요, 목표, 요약, proyecto, projeto, objetivo, contexto, resumen, resumo, projekt,
    ziel, projet, objectif, progetto, проект, цель, что`,
  /** What a project may be. */
  thing: `app, application, tool, platform, system, site, website, service, library, game,
    project, repo, repository, bot, dashboard, engine, plugin, extension, framework, pipeline,
    assistant, marketplace, saas, cli, pwa, server, 系统, 系統, 平台, 工具, 应用, 项目, 网站,
    游戏, システム, アプリ, ツール, サイト, 앱, 시스템, 서비스, 플랫폼, aplicación, aplicativo,
    plataforma, sistema, herramienta, приложение, проект, система, сервис`,
  /** Words about the note and its reader. */
  meta: `handoff, handover, file, document, doc, note, notes, session, sessions, agent, agents,
    chat, conversation, reader, read, paste, entry, entries, written, updated, update, newest,
    context, resume, continue, claude, codex, machine, 文档, 文件, 交接, 会话, 接手, 窗口, 阅读,
    引き継ぎ, セッション, 文書, 문서, 세션, documento, archivo, arquivo, sesión, sessão, datei,
    dokument, файл, документ, сессии`,
}

export type Hint = keyof typeof HINTS

export const hintsIn = phraseFinder<Hint>([HINTS])
