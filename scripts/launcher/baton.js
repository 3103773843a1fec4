#!/usr/bin/env node
// A link that `npm link` made from an earlier checkout leads here.
import './baton.cjs'
