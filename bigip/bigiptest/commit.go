package bigiptest

import (
	"slices"
	"strings"
)

// commit makes the writes of apply land together or not at all.
func (d *device) commit(dryRun bool, apply func() error) error {
	d.generation++
	d.deleted = map[id]*object{}
	err := apply()
	if err == nil {
		d.collectUnused(d.journal)
		err = d.checkReferences(d.journal)
	}
	if err == nil {
		err = d.checkConsistency()
	}
	if err != nil || dryRun {
		d.rollBack()
		return err
	}
	for _, c := range d.journal {
		d.resolve(c.id)
		o := d.objects[c.id]
		if o == nil {
			delete(d.hidden, c.id)
			continue
		}
		if c.before == nil && d.lag > 0 {
			d.hidden[c.id] = &hiding{left: d.lag, madeBy: d.serial}
		}
		if d.Behavior.ImportRemovesUpload && o.content != nil {
			delete(d.uploads, uploadName(o.props.text("sourcePath")))
		}
	}
	d.noteChanges(d.journal)
	d.journal = nil
	return nil
}

// collectUnused deletes what goes with its last user. A virtual that merely
// moves leaves its old address behind.
func (d *device) collectUnused(changes []change) {
	for _, c := range changes {
		if c.before == nil {
			continue
		}
		for _, ref := range c.before.refs {
			o := d.objects[ref]
			if o == nil || len(d.users[ref]) > 0 {
				continue
			}
			if ref.space == snatTranslations || ref.space == virtualAddresses && d.objects[c.id] == nil && d.value(o, "autoDelete") == "true" {
				d.set(ref, nil)
			}
		}
	}
}

func (d *device) checkReferences(changes []change) error {
	for _, c := range changes {
		o := d.objects[c.id]
		if o == nil {
			if users := d.sorted(d.users[c.id]); len(users) > 0 && c.before != nil {
				return inUse(c.before, users[0])
			}
			continue
		}
		for _, ref := range o.refs {
			if c.before != nil && slices.Contains(c.before.refs, ref) {
				continue
			}
			if d.see(ref) == nil {
				return d.dangling(o, ref)
			}
			if !mayRefer(o.home(), ref.path) && ref.space != folders {
				return refuse("01070726", "%s %s in partition %s cannot reference %s %s in partition %s", o.kind.label, o.home(), partitionOf(o.home()), d.labels[ref.space], ref.path, partitionOf(ref.path))
			}
		}
	}
	return nil
}

func mayRefer(from, to string) bool {
	return partitionOf(to) == common || partitionOf(to) == partitionOf(from)
}

func (d *device) dangling(o *object, ref id) error {
	label := d.labels[ref.space]
	switch {
	case ref.space == folders:
	case o.kind.space == rules:
		return refuse("01070151", "Rule [%s] error: Unable to find %s (%s) referenced", o.path, strings.ToLower(label), ref.path)
	case ref.space == monitors:
		return refuse("01070022", "The monitor template %s was not found.", ref.path)
	case d.Behavior.MissingReferenceIs400:
		return misconfigured("%s %s refers to a missing %s (%s)", o.kind.label, o.path, label, ref.path)
	}
	return notFound(label, ref.path)
}

// checkConsistency runs the checks that span objects, on the end state only.
func (d *device) checkConsistency() error {
	for _, c := range d.journal {
		if o := d.objects[c.id]; o != nil && o.kind.check != nil && !d.usesAbsent(o) {
			if err := o.kind.check(d, o); err != nil {
				return err
			}
		}
		if c.before == nil {
			continue
		}
		// The device counts a monitor's users as they were before the transaction.
		for _, ref := range c.before.refs {
			if ref.space == monitors && c.id.space != monitors && d.objects[ref] == nil {
				return refuse("01070083", "Monitor %s is in use.", ref.path)
			}
		}
	}
	return nil
}

// checkUsers repeats the checks of whatever refers to o.
func checkUsers(d *device, o *object) error {
	for _, user := range d.sorted(d.users[o.id()]) {
		if user.kind.check != nil && user.kind != o.kind && !d.usesAbsent(user) {
			if err := user.kind.check(d, user); err != nil {
				return err
			}
		}
	}
	return nil
}

// rivals gives the other objects with the same claim as o.
func (d *device) rivals(o *object) []*object {
	return slices.DeleteFunc(d.sorted(d.claims[o.claim]), func(other *object) bool { return other == o })
}

func checkUniqueAddress(d *device, o *object) error {
	if len(d.rivals(o)) == 0 {
		return nil
	}
	what, value, _ := strings.Cut(o.claim, " ")
	if !strings.Contains(what, "/") {
		return misconfigured("%s %s: the %s %s already exists", o.kind.label, o.path, what, value)
	}
	return refuse("0107176c", "Invalid %s, the IP address %s already exists.", o.kind.label, value)
}
