@abstract
class_name Coffer
## Constants and tickets. Start with [CofferPlayer], or with [CofferGame] for a game's own server.

## What becomes of the units that an add has no room for.
enum Excess {
	LEFT,  ## They are not made, and the answer counts them as leftover.
	REFUSED,  ## The add is refused with [constant CofferReason.NO_ROOM].
	SPILLED,  ## They go into a new pile on the ground.
	MAILED,  ## They go into the player's mailbox.
}

const _Ticket := preload("wire/ticket.gd")

## As a count, the whole stack, or as many crafts as can be made.
const ALL := 0x7FFFFFFF
## The secret of [code]cofferd serve --dev[/code].
const DEVELOPMENT_SECRET := "coffer-development-secret-known-to-everyone"


## Makes a ticket that opens a session within ten minutes. [param role] is [code]"player"[/code],
## [code]"game"[/code], [code]"support"[/code] or [code]"viewer"[/code]. [param claims] adds to
## these or replaces them, as [code]{"creative": true}[/code] does.[br]
## Whoever has the secret can be anyone, so call this only on your own servers. An empty secret,
## as from a file that could not be read, is an error and gives an empty ticket.
static func sign_ticket(secret: String, name: String, role := "player", claims := {}) -> String:
	if secret.strip_edges().is_empty():
		push_error("Coffer: a ticket cannot be signed with an empty secret.")
		return ""
	var expires_at := int(Time.get_unix_time_from_system()) + 600
	var payload := {"sub": name, "role": role, "exp": expires_at}
	return _Ticket.signed(payload.merged(claims, true), secret)
