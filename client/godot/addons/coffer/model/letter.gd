class_name CofferLetter
extends RefCounted
## A letter that waits in a mailbox.

## What [method CofferPlayerCalls.claim] takes.
var number: int
## When it was sent, in milliseconds since 1970.
var unix_ms: int
## The player who sent it, or empty for the game.
var sender: String
## What the sender wrote. Show it as plain text, never as BBCode.
var text: String
## What it holds.
var stacks: Array[CofferStack] = []
