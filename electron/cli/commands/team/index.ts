import type { Command } from 'commander'
import { defineReceiving } from './receiving'
import { defineSending } from './sending'
import { defineSetUp } from './set-up'

export function define(command: Command): void {
  command
    .description('hand work to teammates through a shared git repository')
    .option('--workspace <dir>', "the team's folder, if you are in several teams")
  defineSending(command)
  defineReceiving(command)
  defineSetUp(command)
}
