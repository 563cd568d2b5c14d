package bigiptest

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// Kind describes a collection for [Server.AddKind]. Its objects have a name, a
// partition, a subPath and a description without being told.
type Kind struct {
	_ [0]func()

	// Collection is the path below /mgmt/tm, such as "ltm/dns/nameserver". Those below
	// ltm/profile, ltm/persistence and ltm/monitor share their names with the other types.
	Collection string
	// BuiltIn names the objects in Common that come with the device. For a profile
	// or monitor, the first is the parent of all others.
	BuiltIn []string
	// Module must be provisioned; see [Server.SetProvisioned].
	Module string
	Fields []Field
}

// Field describes one property of a [Kind].
type Field struct {
	_ [0]func()

	// Name is the property's, with a dot if it lies within a nested object.
	Name string
	Type FieldType
	// Default is the value of a [Text] or [Number] that is left out.
	Default string
	// Values, if given, are the only ones that a [Text] takes.
	Values []string
	// RefersTo makes a [Text] or a [List] hold paths of objects in that collection.
	// They must exist, and cannot be deleted while they are named.
	RefersTo             string
	Required, CreateOnly bool
}

// FieldType is what a [Field] holds.
type FieldType int

// The values of [FieldType].
const (
	Text FieldType = iota
	Number
	// List is a set of strings.
	List
	// Flag is true or absent.
	Flag
	// Secret reads back as ciphertext.
	Secret
	// Metadata is a list of names and values.
	Metadata
)

var collectionPath = regexp.MustCompile(`^[\w-]+(/[\w-]+){1,4}$`)

// AddKind teaches the device a collection that it does not have.
func (s *Server) AddKind(taught Kind) error {
	d := s.device
	defer d.lock()()
	if !collectionPath.MatchString(taught.Collection) || d.kinds[taught.Collection] != nil {
		return fmt.Errorf("bigiptest: %q is not the path of a new collection, such as ltm/dns/nameserver", taught.Collection)
	}
	description := &described{builtIn: slices.Clone(taught.BuiltIn), module: taught.Module, fields: fields{}}
	for _, f := range taught.Fields {
		parsed, err := f.parser()
		if err != nil {
			return fmt.Errorf("bigiptest: field %q of %s: %w", f.Name, taught.Collection, err)
		}
		parsed.required, parsed.fixed = f.Required, f.CreateOnly
		description.fields[f.Name] = parsed
	}
	k := &kind{url: taught.Collection}
	k.complete(description)
	d.addKind(k)
	d.placeBuiltIns(k)
	d.journal = nil
	return nil
}

func (f Field) parser() (field, error) {
	item := text(f.Default)
	if f.RefersTo != "" {
		item = reference(spaceOf(f.RefersTo))
	} else if len(f.Values) > 0 {
		item = oneOf(slices.Clone(f.Values)...)
	}
	switch item.initial = f.Default; f.Type {
	case Text:
		return item, nil
	case List:
		return listOf(false, item), nil
	case Number:
		n, err := strconv.ParseUint("0"+strings.TrimSpace(f.Default), 10, 32)
		return number(int64(n)), err
	case Flag:
		return flag(false), nil
	case Secret:
		return secret(), nil
	case Metadata:
		return metadata(), nil
	}
	return item, fmt.Errorf("unknown type %d", f.Type)
}
