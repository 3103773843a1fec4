// Headings over instructions that hold at any time. They read like orders, but are no work to come.
import { phraseFinder, wordsOf } from './find-phrases'
import { splitHeading } from './headings'

const PROCEDURES = `setup, * setup, set up, install, installation, usage, testing, verification,
  deployment, rollback, rollback plan, runbook, release process, reproduction, repro, repro steps,
  steps to reproduce, how to build, how to deploy, how to install, how to release, how to reproduce,
  how to run, how to test, how to use, how to verify, 安装, 安裝, 使用方法, 部署步骤, 复现步骤,
  セットアップ, 使い方, 再現手順, 설치, 사용법, instalación, instalação, einrichtung, установка`

const proceduresIn = phraseFinder([{ procedure: PROCEDURES }])

export function namesProcedure(heading: string): boolean {
  const words = wordsOf(splitHeading(heading).subject)
  return proceduresIn(words).some(({ start, end }) => start === 0 && end === words.length)
}
