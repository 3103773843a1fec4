import type { Nodes, Root } from 'hast'
import { createContext, memo, type ReactNode, use } from 'react'
import ReactMarkdown, { type Components } from 'react-markdown'
import remarkGfm from 'remark-gfm'
import { printable } from '../../../shared/format/printable'
import { CodeBlock } from './Code'
import { findFileReferences } from './file-references'
import { Marked, TermsContext } from './Marked'
import { markTerms, textIn, type Wrapping, wrapSpans } from './spans'

/** Beyond this, parsing would hold up the window, so the text is shown as it is. */
const MAX_MARKDOWN_CHARS = 80_000

/** Where this is given, file references become buttons that call it. */
export const OpenFileContext = createContext<((reference: string) => void) | null>(null)

const FILE_REFERENCES: Wrapping = {
  tagName: 'cite',
  skip: ['pre', 'a'],
  find: (text, parentTag) => findFileReferences(text, parentTag === 'code'),
}

/** The library draws its own text, and an entity such as `&#x202e;` shows only after parsing. */
function makePrintable(node: Nodes): void {
  if ('value' in node) node.value = printable(node.value)
  else if ('children' in node) node.children.forEach(makePrintable)
}

function FileReference(props: { reference: string; children: ReactNode }): ReactNode {
  const openFile = use(OpenFileContext)
  if (!openFile) return props.children
  return (
    <button
      type="button"
      className="link mono"
      title={`Open ${props.reference} in the editor`}
      onClick={() => openFile(props.reference)}
    >
      {props.children}
    </button>
  )
}

// The text is someone else's: it gets no image loaded, and no link but https.
const COMPONENTS: Components = {
  a({ href = '', children }) {
    if (/^https:\/\//i.test(href)) {
      return (
        <a href={href} title={href} target="_blank" rel="noreferrer">
          {children}
        </a>
      )
    }
    if (findFileReferences(href, true)[0]?.start !== 0) return <span title={href}>{children}</span>
    return <FileReference reference={href}>{children}</FileReference>
  },
  img: ({ alt }) => <span className="dim">[image{alt ? `: ${alt}` : ''}]</span>,
  input: ({ checked }) => <input type="checkbox" aria-label="Done" checked={checked} disabled />,
  cite: ({ node, children }) => (
    <FileReference reference={node ? textIn(node) : ''}>{children}</FileReference>
  ),
  pre({ node }) {
    const code = node?.children[0]
    const classes = code?.type === 'element' ? String(code.properties['className']) : ''
    const language = /language-([\w+#-]+)/.exec(classes)?.[1] ?? null
    return <CodeBlock code={code ? textIn(code).replace(/\n$/, '') : ''} language={language} />
  },
  // The page has its own title, and quoted headings stand below it.
  h1: 'h2',
}

/** Rendered Markdown. HTML in it stays text. */
export const Markdown = memo(function Markdown({ text }: { text: string }): ReactNode {
  const terms = use(TermsContext)
  const canOpenFiles = use(OpenFileContext) !== null
  if (text.length > MAX_MARKDOWN_CHARS) {
    return (
      <div className="plain-text">
        <Marked text={text} />
      </div>
    )
  }
  const decorate = () => (tree: Root) => {
    makePrintable(tree)
    if (canOpenFiles) wrapSpans(tree, FILE_REFERENCES)
    markTerms(tree, terms)
  }
  return (
    <div className="markdown" dir="auto">
      <ReactMarkdown
        remarkPlugins={[[remarkGfm, { singleTilde: false }]]}
        rehypePlugins={[decorate]}
        components={COMPONENTS}
      >
        {text}
      </ReactMarkdown>
    </div>
  )
})
