package constexpr

// Offset is how an index lies to a loop variable k: at k + shift, or through one indirection at table[k] + shift.
// Nothing takes an Offset as the index of a table or adds two of them, so no other form can be built.
// The zero Offset is k itself.
type Offset struct {
	shift    Affine
	table    string
	indirect bool
}

// Indirect returns the offset table[k].
func Indirect(table string) Offset { return Offset{table: table, indirect: true} }

// Shifted returns the offset with a constant added.
func (o Offset) Shifted(by Affine) Offset {
	o.shift = o.shift.Plus(by)
	return o
}

// Shift returns the constant part.
func (o Offset) Shift() Limit { return limitAt(o.shift, false) }

// Indirection returns the name of the table, if there is one.
func (o Offset) Indirection() (table string, ok bool) { return o.table, o.indirect }

// Extent returns the extent of this offset alone, which an indirection makes undefined.
func (o Offset) Extent() Extent {
	if o.indirect {
		return Extent{}
	}
	return Extent{limitAt(o.shift, false), limitAt(o.shift, true)}
}

// Extent is the least and the greatest of some shifts. Its zero value is undefined.
type Extent struct{ least, greatest Limit }

// IsDefined reports whether the extent has limits.
func (e Extent) IsDefined() bool { return e.least.isDefined() }

// Least returns the least shift.
func (e Extent) Least() Limit { return e.least }

// Greatest returns the greatest shift.
func (e Extent) Greatest() Limit { return e.greatest }

// Merge returns the least extent that holds both. It is undefined if either is.
func (c Context) Merge(a, b Extent) Extent {
	hull := c.Hull(Interval{a.least, a.greatest}, Interval{b.least, b.greatest})
	return Extent{hull.start, hull.end}
}
