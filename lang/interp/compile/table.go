package compile

// table is a map whose zero value is ready. Most evaluations are tiny, so it is a list for as long as it is short.
type table[K comparable, V any] struct {
	few  []entry[K, V]
	many map[K]V
}

type entry[K comparable, V any] struct {
	key   K
	value V
}

const longestList = 8

func (t *table[K, V]) find(key K) (value V, ok bool) {
	for i := range t.few {
		if t.few[i].key == key {
			return t.few[i].value, true
		}
	}
	value, ok = t.many[key]
	return value, ok
}

// get returns the zero value for a key that is absent.
func (t *table[K, V]) get(key K) V {
	value, _ := t.find(key)
	return value
}

// put returns the value.
func (t *table[K, V]) put(key K, value V) V {
	for i := range t.few {
		if t.few[i].key == key {
			t.few[i].value = value
			return value
		}
	}
	switch {
	case t.few == nil:
		t.few = append(make([]entry[K, V], 0, 2), entry[K, V]{key, value})
	case len(t.few) < longestList:
		t.few = append(t.few, entry[K, V]{key, value})
	case t.many == nil:
		t.many = map[K]V{key: value}
	default:
		t.many[key] = value
	}
	return value
}
