package resolve

import (
	"tally/lang/diag"
	"tally/lang/syntax"
)

// explain says why a segment of an import, looked up in container or first if that is nil, cannot be used.
func (p *Program) explain(imported *Import, container *Def, name syntax.Node, binding Binding) *diag.Diagnostic {
	path := name.Text()
	if container != nil {
		path = container.Path() + "::" + path
	}
	switch binding.Status {
	case Poisoned:
		return nil
	case Unsupported:
		return diag.Errorf(diag.Unsupported, name, "`%s` is not in Tally's library", path)
	case Ambiguous:
		return diag.Errorf(diag.Ambiguous, name, "`%s` is ambiguous: several glob imports bring it in", name.Text()).
			Helpf("import the one that you mean by name")
	case Found:
		return private(name, binding.Def, "%s `%s` is private")
	}
	d := diag.Errorf(diag.Unresolved, name, "cannot find `%s` in this scope", name.Text())
	candidates := p.Visible(imported.in.owner)
	if container != nil {
		d = diag.Errorf(diag.Unresolved, name, "cannot find `%s` in `%s`", name.Text(), container.Path())
		candidates = p.Exported(container)
	} else if name.Text() == "super" {
		return d.Notef("the root of a program has no module above it")
	} else if p.Member(p.Root, name.Text(), Types).Status == Found {
		return d.Helpf("a path from the root starts with `crate::`").
			WithFix("Start the path with `crate::`", diag.Edit{Place: name.Before(), Text: "crate::"})
	}
	var names []string
	for _, entry := range Around(candidates, name.Text()) {
		if imported.in.owner.IsWithin(entry.Within) {
			names = append(names, entry.Name)
		}
	}
	if near := diag.Nearest(name.Text(), names); near != "" {
		d.Helpf("did you mean `%s`?", near).WithFix("Change to `"+near+"`", diag.Edit{Place: name, Text: near})
	}
	return d
}

func private(name syntax.Node, def *Def, format string) *diag.Diagnostic {
	d := diag.Errorf(diag.Private, name, format, def.Kind, name.Text())
	if !def.Library && def.Item != nil {
		d.Relatef(def.Node().Name(), "`%s` is declared here", def.Name)
	}
	return d
}

func notExportable(name syntax.Node, def *Def) *diag.Diagnostic {
	return private(name, def, "%s `%s` is private, and cannot be re-exported")
}

func notContainer(name syntax.Node, def *Def) *diag.Diagnostic {
	return diag.Errorf(diag.Unresolved, name, "cannot import from the %s `%s`", def.Kind, name.Text()).
		Notef("only modules and enums have names to import")
}
