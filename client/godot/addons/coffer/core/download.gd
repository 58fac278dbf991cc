extends RefCounted
## Gets the catalog that the server has announced, from the cache or else part by part.

## The part at this offset is to be fetched.
signal part_needed(offset: int)

const Budget := preload("budget.gd")
const CatalogCache := preload("catalog_cache.gd")
const CatalogReader := preload("catalog_reader.gd")
const Job := preload("job.gd")

const _PART_BYTES := 65536

var content_hash: int
## Null until all of it is read.
var catalog: CofferCatalog
var has_failed := false

var _size: int
var _cache: CatalogCache
var _reader := CatalogReader.new()
var _text := PackedByteArray()
var _fed := 0
var _loading: Job
var _storing: Job
var _is_in_background: bool
var _is_cached := false
var _awaits_part := false


func _init(announced: CofferWire.CatalogSection, cache_folder: String, budget: Budget) -> void:
	content_hash = announced.hash_
	_size = announced.size
	_cache = CatalogCache.new(cache_folder, content_hash)
	_is_in_background = budget.has_limit()
	_loading = Job.new(_cache.load_text.bind(_size), _is_in_background)


## Whether the next move is the server's.
func awaits_part() -> bool:
	return _awaits_part


## A new link starts its fetches at offset 0, so what has come so far is of no use on it.
func is_whole() -> bool:
	return _text.size() == _size


func take_part(part: CofferWire.CatalogPartSection) -> void:
	if not _awaits_part or part.hash_ != content_hash or part.offset != _text.size():
		return  # It was asked for before a reload.
	var expected := mini(_size - _text.size(), _PART_BYTES)
	var inflated := part.bytes.decompress(expected, FileAccess.COMPRESSION_GZIP)
	has_failed = has_failed or inflated.size() != expected
	_text.append_array(inflated)
	_awaits_part = false


func work(budget: Budget) -> void:
	if _loading != null:
		if not _loading.is_done():
			return
		_text = _loading.result
		_is_cached = is_whole()
		_loading = null
	if not is_whole() and not _awaits_part and not has_failed:
		_awaits_part = true
		part_needed.emit(_text.size())
	while catalog == null and not has_failed and _reader.read(budget):
		has_failed = _reader.has_failed
		if _fed == _text.size():
			if is_whole() and not has_failed:
				_finish()
			return
		var part := _text.slice(_fed, _fed + _PART_BYTES)
		_reader.feed(part)
		_fed += part.size()


## Must be called before letting go of it.
func stop() -> void:
	for job: Job in [_loading, _storing]:
		if job != null:
			job.wait()


func _finish() -> void:
	if not _reader.catalog.layouts.has("default"):
		has_failed = true
		return
	catalog = _reader.catalog
	catalog.content_hash = content_hash
	if not _is_cached:
		_storing = Job.new(_cache.store_text.bind(_text), _is_in_background)
