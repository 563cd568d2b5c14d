package bigiptest

import "path"

// addTranslations makes a snat-translation for each new member of a SNAT pool.
func addTranslations(e *edit) error {
	paths := get[[]string](e.next.props, "members")
	if len(paths) == 0 {
		return misconfigured("SNAT pool %s must have at least one member", e.next.path)
	}
	for _, p := range paths {
		if _, ok := e.address(path.Base(p)); ok {
			if err := e.ensure(snatTranslations, p, props{}); err != nil {
				return err
			}
		}
	}
	return nil
}

func snatMembers() field {
	item := respelled("", func(e *edit, name string) (string, error) {
		a, ok := e.address(path.Base(name))
		if !ok {
			return e.qualify(snatTranslations, name), nil
		}
		return e.addressObject(snatTranslations, name, a), nil
	})
	item.refersTo = snatTranslations
	return listOf(false, item)
}
