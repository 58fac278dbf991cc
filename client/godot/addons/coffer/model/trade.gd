class_name CofferTrade
extends RefCounted
## An open trade, at one moment. Each change makes a new one.

## The number by which requests name it.
var handle: int
## It rises whenever an offer changes, which takes back both acceptances.
var revision: int
## The other player's name.
var partner: String
## Whether this player has accepted this revision.
var has_accepted: bool
## Whether the partner has.
var partner_has_accepted: bool
## What this player offers.
var gives: Array[CofferStack] = []
## The slot in which each of [member gives] lies.
var given_from: Array[CofferSlot] = []
## What the partner offers.
var gets: Array[CofferStack] = []
