import type { Vocabulary } from './roles'

export const hebrew: Vocabulary = {
  next: `הצעד הבא, הצעדים הבאים, צעדים הבאים, השלב הבא`,
  nextSession: `לסשן הבא, בסשן הבא`,
  remaining: `מה נשאר, מה נותר, מה פתוח, משימות פתוחות`,
  done: `מה נעשה, מה בוצע, ^הושלם`,
  goal: `=מטרה, =המטרה`,
  summary: `^תקציר, =סיכום`,
  context: `=רקע, =הקשר`,
  state: `=סטטוס, מצב נוכחי`,
  date: `=תאריך`,
  updated: `=עודכן, =עדכון אחרון`,
}
