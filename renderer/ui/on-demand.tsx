import { type ComponentType, type ReactNode, useEffect, useState } from 'react'
import { type Failure, toFailure } from '../../shared/errors'
import { Failed, Loading } from './states'

/**
 * A component whose code loads when it is first drawn. React's own `lazy` would hold it back until
 * its fallback has been up for 300 ms, far longer than a local file takes.
 */
export function onDemand<Props extends object>(
  load: () => Promise<ComponentType<Props>>,
  /** Stands in while it loads, and for good if it cannot. */
  StandIn?: ComponentType<Props>,
): ComponentType<Props> {
  let loaded: ComponentType<Props> | undefined
  return function OnDemand(props: Props): ReactNode {
    const [Part, setPart] = useState(() => loaded)
    const [error, setError] = useState<Failure | null>(null)
    useEffect(() => {
      if (Part) return
      load().then(
        (part) => setPart(() => (loaded = part)),
        (cause: unknown) => setError(toFailure(cause)),
      )
    }, [Part])
    if (Part) return <Part {...props} />
    if (StandIn) return <StandIn {...props} />
    // A browser does not ask twice for a module that failed.
    return error ? <Failed error={error} retry={() => location.reload()} /> : <Loading />
  }
}
