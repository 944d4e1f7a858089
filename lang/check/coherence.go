package check

import (
	"tally/constexpr"
	"tally/lang/diag"
	"tally/lang/model"
	"tally/lang/resolve"
	"tally/lang/traits"
)

// checkOverlap reports the first earlier impl that may apply where this one does.
func (d *declaration) checkOverlap() {
	signature := d.db.Signature(d.def)
	trait, self := signature.Trait, signature.Type
	if trait == nil {
		d.checkInherentOverlap()
		return
	}
	if self.Kind == constexpr.Adt && traits.IsDerivable(trait) && signature.TraitArgs[len(signature.TraitArgs)-1] == self {
		if derived := traits.Derivation(d.db, model.DefOf(self), trait); derived.Exists() {
			d.errorf(diag.ImplOverlap, d.node.Trait(), "`%s` already derives `%s`", model.DefOf(self).Name, trait.Name).Relatef(derived, "derived here")
			return
		}
	}
	for _, earlier := range traits.Rivals(d.db, d.def) {
		overlap := d.overlapWith(earlier)
		if overlap == nil {
			continue
		}
		e := d.errorf(diag.ImplOverlap, d.node.Trait(), "this impl of `%s` may overlap another", trait.Name)
		if overlap.Exact {
			e.Message = "two impls both give `" + overlap.Header[0].String() + ": " + model.TraitName(trait, overlap.Header) + "`"
		} else {
			e.Notef("their conditions cannot be proved disjoint")
		}
		if earlier.Library {
			e.Notef("the other impl is the library's")
		} else {
			e.Relatef(d.db.Syntax(earlier).Trait(), "the other impl")
		}
		return
	}
}

// overlapWith returns how an impl that comes before this one overlaps it, or nil.
func (d *declaration) overlapWith(other *resolve.Def) *traits.Overlap {
	if resolve.Compare(other, d.def) >= 0 {
		return nil
	}
	header := traits.Header(d.db, other)
	if constexpr.FlagsOf(header)&constexpr.HasError != 0 || !traits.MayOverlap(header, traits.Header(d.db, d.def)) {
		return nil
	}
	return traits.Overlaps(d.db, other, d.def)
}

// checkInherentOverlap reports the items that an earlier, overlapping impl of the type also has.
func (d *declaration) checkInherentOverlap() {
	for _, item := range d.db.Members(d.def) {
		if item.Name == "" || item.Name == "_" {
			continue
		}
		for _, other := range traits.Rivals(d.db, item) {
			overlap := d.overlapWith(other.Parent)
			if overlap == nil {
				continue
			}
			code := diag.Duplicate
			if overlap.OnConstants {
				code = diag.ImplOverlap
			}
			d.errorf(code, d.db.Syntax(item).Name(), "`%s` is defined twice for `%s`", item.Name, overlap.Header[0]).
				Relatef(d.db.Syntax(other).Name(), "first defined here")
			break
		}
	}
}
