import { type ReactNode, useState } from 'react'
import { toOutcome } from '../../shared/errors'
import { expandTilde } from '../../shared/format/path'
import { useStatus } from '../domain/status'
import { closeQuestion, type Question, useQuestion } from '../stores/question'
import { Button } from '../ui/Button'
import { Form } from '../ui/Form'
import { Modal } from '../ui/Modal'
import { Problem } from '../ui/states'

export function QuestionDialog(): ReactNode {
  const question = useQuestion((state) => state.question)
  return question && <Dialog question={question} />
}

function Dialog({ question }: { question: Question }): ReactNode {
  const { home } = useStatus()
  const [path, setPath] = useState('')
  const [isRunning, setRunning] = useState(false)
  const [problem, setProblem] = useState<string | null>(null)
  const isLoss = question.kind === 'loss'

  async function submit(): Promise<void> {
    setRunning(true)
    const fullPath = expandTilde(path.trim(), home)
    const outcome = await toOutcome(async () => question.run(fullPath))
    setRunning(false)
    if (outcome.ok) closeQuestion()
    else setProblem(outcome.error.message)
  }

  return (
    <Modal
      label={question.title}
      role={isLoss ? 'alertdialog' : undefined}
      className="question"
      onClose={closeQuestion}
    >
      <Form className="stack" submit={() => isRunning || submit()}>
        <div className="stack tight">
          <h2>{question.title}</h2>
          {question.paragraphs.map((paragraph) => (
            <p key={paragraph} className="dim">
              {paragraph}
            </p>
          ))}
        </div>
        {!isLoss && (
          <input
            aria-label="Folder"
            className="mono"
            placeholder="~/code/my-project"
            required
            spellCheck={false}
            value={path}
            onChange={(event) => setPath(event.target.value)}
          />
        )}
        <Problem of={problem} />
        <div className="row end">
          <Button onClick={closeQuestion}>Cancel</Button>
          <Button type="submit" variant={isLoss ? 'danger' : 'primary'} aria-disabled={isRunning}>
            {question.act}
          </Button>
        </div>
      </Form>
    </Modal>
  )
}
