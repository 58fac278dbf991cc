class_name CofferLetter
extends RefCounted
## A letter that waits in a mailbox.

## What [method CofferPlayerCalls.claim] takes.
var number: int
## When it was sent, in milliseconds since 1970.
var unix_ms: int
## The player who sent it, or empty for the game and for one that has returned.
var sender: String
## What the sender wrote. Show it as plain text, never as BBCode.
var text: String
## What it holds.
var stacks: Array[CofferStack] = []
## The seconds that it had left when it was listed, or 0 if it never expires.
var seconds: int
## Whether it is the player's own, which has come back unclaimed.
var is_returned: bool
