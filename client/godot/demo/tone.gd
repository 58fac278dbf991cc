class_name Tone
extends AudioStreamWAV
## A sound made of plucked notes, so that the demo needs no recordings.

const NOTE_SAMPLES := 3500

## The pitch of each note, in hertz.
@export var notes := PackedFloat32Array():
	set(value):
		notes = value
		var samples := PackedByteArray()
		samples.resize(2 * NOTE_SAMPLES * notes.size())
		for i in NOTE_SAMPLES * notes.size():
			var beat := float(i) / NOTE_SAMPLES
			var phase := TAU * notes[int(beat)] * (i % NOTE_SAMPLES) / mix_rate
			var loudness := 6000.0 * (1.0 - fmod(beat, 1.0)) ** 2
			samples.encode_s16(2 * i, int(loudness * (sin(phase) + 0.3 * sin(3.0 * phase))))
		format = FORMAT_16_BITS
		data = samples
