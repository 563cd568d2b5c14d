package gce

import (
	"cmp"
	"context"
	"errors"
	"net/url"
	"slices"
	"strconv"

	"github.com/trueup/trueup/gce/internal/api"
	"github.com/trueup/trueup/gce/internal/resource"
	"github.com/trueup/trueup/internal/codec"
	"github.com/trueup/trueup/internal/vendorkit"
	"github.com/trueup/trueup/reconcile"
)

func (d AttachedDisk) boots() bool { return codec.ValueOf(d.Boot) }

func (d AttachedDisk) isLocalSSD() bool { return d.Type == "SCRATCH" }

func (i Instance) bootDisk() AttachedDisk {
	if at := slices.IndexFunc(i.Disks, AttachedDisk.boots); at >= 0 {
		return i.Disks[at]
	}
	return AttachedDisk{}
}

// disk is the disk that vm's d names, if any. Google attaches one that has the
// name in InitializeParams rather than make another.
func (d AttachedDisk) disk(vm Instance) Ref {
	if name := codec.ValueOf(d.InitializeParams).DiskName; d.Source == "" && name != "" {
		return Ref(api.Link{Scope: resource.LinkTo(vm).Scope, Collection: "disks", Name: name}.Path())
	}
	return d.Source
}

// withoutLocalSSDs drops what comes and goes with the VM, and cannot be detached.
func withoutLocalSSDs(disks []AttachedDisk, reply doc) (persistent []AttachedDisk) {
	for i, raw := range codec.ObjectsAt(reply, "disks") {
		if raw["type"] != "SCRATCH" {
			persistent = append(persistent, disks[i])
		}
	}
	return persistent
}

func checkDisks(f *resource.Faults, disks []AttachedDisk) {
	const name = "disks.initializeParams.diskName"
	boots := 0
	for _, disk := range disks {
		boots += resource.Count(disk.boots())
		f.When(!disk.boots() && disk.DeviceName == "", "disks.deviceName", "is required, but for the boot disk")
		switch params := disk.InitializeParams; {
		case params == nil, disk.isLocalSSD():
		case params.DiskName != "":
			f.CheckNames(name, params.DiskName)
		default: // Google would name it by its place in the list, and attach whatever has that name
			f.When(!disk.boots() && disk.Source == "", name, "is required, but for the boot disk")
		}
	}
	f.When(len(disks) > 0 && boots != 1, "disks.boot", "exactly one disk must have it")
}

func alignDisks(old, vm Instance) {
	named := func(name string) func(AttachedDisk) bool {
		return func(d AttachedDisk) bool { return d.DeviceName == name }
	}
	for i := range vm.Disks {
		d := &vm.Disks[i]
		if d.boots() {
			d.DeviceName = cmp.Or(d.DeviceName, old.bootDisk().DeviceName)
			continue
		}
		disk := d.disk(vm)
		if at := slices.IndexFunc(old.Disks, func(o AttachedDisk) bool { return o.Source == disk }); at >= 0 && disk != "" {
			// The guest mounts it by its device name, so only one that was chosen changes that.
			has := old.Disks[at].DeviceName
			if d.Source = disk; d.DeviceName == disk.link().Name && !slices.ContainsFunc(vm.Disks, named(has)) {
				d.DeviceName = has
			}
		}
		if at := slices.IndexFunc(old.Disks, named(d.DeviceName)); at >= 0 && d.Source != "" && d.Source != old.Disks[at].Source {
			d.AutoDelete = cmp.Or(d.AutoDelete, new(false)) // the disk that it succeeds may have it on
		}
	}
}

func completeDisk(disk doc) {
	if disk["source"] != nil {
		delete(disk, "initializeParams")
	}
	api.OrDefault(disk, "autoDelete", disk["boot"] == true && disk["source"] == nil || disk["type"] == "SCRATCH")
}

func (c vmChange) changeDisks(ctx context.Context) error {
	wanted := map[string]doc{}
	for _, disk := range codec.ObjectsAt(c.Wanted(), "disks") {
		wanted[codec.TextAt(disk, "deviceName")] = disk
	}
	var s vendorkit.Steps
	attach := func(needed bool, name string) {
		s.AddIf(needed, func() error { return attachDisk(ctx, c.Handle, wanted[name]) })
	}
	detach := func(needed bool, name string) {
		s.AddIf(needed, func() error { return c.CallWith(ctx, "detachDisk", url.Values{"deviceName": {name}}, nil) })
	}
	changes := reconcile.DiffList(c.current.Disks, c.desired.Disks)
	// A disk that gets another device name must leave before it can come back.
	renamed := func(old AttachedDisk) bool {
		return slices.ContainsFunc(c.desired.Disks, func(d AttachedDisk) bool { return d.Source == old.Source })
	}
	swapped := func(p reconcile.Pair[AttachedDisk]) bool {
		return p.Old.Source != p.New.Source || p.Old.Mode != p.New.Mode
	}
	for _, disk := range changes.Removed {
		detach(renamed(disk), disk.DeviceName)
	}
	for _, p := range changes.Changed {
		detach(swapped(p), p.New.DeviceName)
	}
	for _, p := range changes.Changed {
		attach(swapped(p) && (p.New.Source != "" || p.New.InitializeParams != nil), p.New.DeviceName)
		s.AddIf(!swapped(p), func() error {
			query := url.Values{"deviceName": {p.New.DeviceName}, "autoDelete": {strconv.FormatBool(codec.ValueOf(p.New.AutoDelete))}}
			return c.CallWith(ctx, "setDiskAutoDelete", query, nil)
		})
	}
	for _, disk := range changes.Added {
		attach(true, disk.DeviceName)
	}
	for _, disk := range changes.Removed {
		detach(!renamed(disk), disk.DeviceName)
	}
	return s.Run()
}

// attachDisk first makes the disk if need be, which Google does only for a new VM.
func attachDisk(ctx context.Context, h *api.Handle, body doc) error {
	params := codec.ObjectAt(body, "initializeParams")
	isNew := body["source"] == nil && params != nil
	if isNew {
		disk := h.Sibling("disks", codec.TextAt(params, "diskName"))
		if err := ensureDisk(ctx, disk, params); err != nil {
			return err
		}
		body["source"] = api.URL(disk.Link.Path(), h.Project())
	}
	completeDisk(body)
	return h.Repeat(ctx, func(ctx context.Context) (bool, error) {
		err := h.Call(ctx, "attachDisk", body)
		return isNew && api.IsNotFound(err), err
	})
}

func ensureDisk(ctx context.Context, h *api.Handle, params doc) error {
	if _, err := h.Get(ctx, h.Link); !api.IsNotFound(err) {
		return err
	}
	body, renamed := doc{}, map[string]string{"diskName": "name", "diskSizeGb": "sizeGb", "diskType": "type"}
	for name, value := range params {
		body[cmp.Or(renamed[name], name)] = value
	}
	if tags := body["resourceManagerTags"]; tags != nil {
		body["params"] = doc{"resourceManagerTags": tags}
	}
	delete(body, "resourceManagerTags")
	delete(body, "onUpdateAction")
	if err := h.Insert(ctx, body); !errors.Is(err, reconcile.ErrExists) {
		return err
	}
	return nil
}
