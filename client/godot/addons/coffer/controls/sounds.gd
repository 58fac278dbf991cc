class_name CofferSounds
extends Node
## Plays a player's inventory sounds. A stream that is not set is silent.
##
## [member CofferPlayer.sounds] switches them all off.

const _Binding := preload("parts/binding.gd")
const _Requests := preload("parts/requests.gd")

const _VOICES := 4

## Whose sounds these are. If it is not set, it is the nearest [CofferPlayer] in the tree.
@export var player: CofferPlayer:
	get:
		return _binding.player
	set(value):
		_binding.choose(value)
## The player carries more than before.
@export var pickup: AudioStream
## What the player wears has changed.
@export var equip: AudioStream
## The player has picked a stack up with the cursor.
@export var grab: AudioStream
## The player has put it down.
@export var place: AudioStream
## A request was refused. One that a control makes by itself, such as to open its chest, is silent.
@export var refusal: AudioStream
## The audio bus to play on.
@export var bus := &"Master"
## The volume.
@export_range(-60.0, 12.0, 0.1, "suffix:dB") var volume_db := 0.0

var _binding := _Binding.new(self)
var _speakers: Dictionary[StringName, AudioStreamPlayer] = {}


func _init() -> void:
	process_mode = PROCESS_MODE_ALWAYS
	_binding.listen(&"cue", _play)
	_binding.listen(&"grabbed", _play.bind(&"grab"))
	_binding.listen(&"placed", _play.bind(&"place"))
	_binding.listen(&"refused", _on_refused)


func _on_refused(answer: CofferAnswer) -> void:
	_play_refusal.call_deferred(answer)  # By then, whoever made the request has had the answer.


func _play_refusal(answer: CofferAnswer) -> void:
	if player != null and not _Requests.is_unasked(answer):
		_play(&"refusal")


func _play(sound: StringName) -> void:
	var stream: AudioStream = get(sound)
	if stream == null or not is_inside_tree() or not player.sounds:
		return
	if not _speakers.has(sound):
		_speakers[sound] = AudioStreamPlayer.new()
		_speakers[sound].max_polyphony = _VOICES
		add_child(_speakers[sound], false, INTERNAL_MODE_BACK)
	var speaker := _speakers[sound]
	if speaker.stream != stream:  # Setting it stops what is playing.
		speaker.stream = stream
	speaker.bus = bus
	speaker.volume_db = volume_db
	speaker.play()
