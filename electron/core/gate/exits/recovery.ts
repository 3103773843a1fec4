import { type Exits, SESSION, TARGET } from './owners'

export const recoveryExits: Exits<'prompts' | 'recovery'> = {
  'prompts.resume': TARGET,
  'recovery.get': SESSION,
  'recovery.tick': SESSION,
  'recovery.setRule': SESSION,
  'recovery.editText': SESSION,
  'recovery.relocate': SESSION,
  'recovery.patch': { ...SESSION, isExact: ({ exact }) => exact },
}
