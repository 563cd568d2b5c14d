package api

import (
	"cmp"
	"errors"
	"regexp"
	"strings"

	"github.com/trueup/trueup/internal/rest"
	"github.com/trueup/trueup/reconcile"
)

// Common is the partition that all others can see.
const (
	CommonPartition = "Common"
	CommonFolder    = "/Common"
)

// MaxPathLength bounds a full path.
const MaxPathLength = 255

// FullPath does not clean its result, so that validation sees what was written.
func FullPath(partition, subPath, name string) string {
	folder := "/" + cmp.Or(strings.Trim(partition, "/"), CommonPartition)
	if subPath = strings.Trim(subPath, "/"); subPath != "" {
		folder += "/" + subPath
	}
	return Qualify(name, folder)
}

// Qualify puts name in folder, unless it is a full path.
func Qualify(name, folder string) string {
	if name == "" || name[0] == '/' {
		return name
	}
	return folder + "/" + name
}

// SplitPath undoes fullPath.
func SplitPath(key string) (partition, subPath, name string) {
	partition, subPath, _ = strings.Cut(strings.TrimPrefix(FolderOf(key), "/"), "/")
	return partition, subPath, BaseName(key)
}

// FolderOf gives the path of the folder that holds key.
func FolderOf(key string) string { return key[:max(strings.LastIndexByte(key, '/'), 0)] }

// BaseName gives key without its folder.
func BaseName(key string) string { return key[strings.LastIndexByte(key, '/')+1:] }

// PartitionOf also takes the key of a partition, which is a bare name.
func PartitionOf(key string) string {
	partition, _, _ := strings.Cut(strings.TrimPrefix(key, "/"), "/")
	return partition
}

// Identity gives the properties that name an object in a POST.
func Identity(key string) Props {
	partition, subPath, name := SplitPath(key)
	body := Props{"name": name}
	if partition != "" {
		body["partition"] = partition
	}
	if subPath != "" {
		body["subPath"] = subPath
	}
	return body
}

// ObjectURL gives the escaped path of an object.
func ObjectURL(collection, key string) string {
	return Root + collection + "/" + PathSegment(key)
}

// PathSegment spells a key as one part of a URL.
func PathSegment(key string) string {
	return strings.ReplaceAll(rest.Escape(strings.ReplaceAll(key, "/", "~")), "%3A", ":")
}

var validName = regexp.MustCompile(`^[\w.:%*-]+$`)

// CheckName refuses what cannot be one part of a path.
func CheckName(field, name string) error {
	if !validName.MatchString(name) || name == "." || name == ".." {
		return reconcile.Invalid(field, "%q is not a valid name: use letters, digits and _ . : %% * -", name)
	}
	return nil
}

// CheckPath refuses what cannot be a full path.
func CheckPath(field, key string) error {
	names := strings.Split(key, "/")[1:]
	switch {
	case len(names) < 2:
		return reconcile.Invalid(field, "%q is not a full path, such as /Common/web", key)
	case len(key) > MaxPathLength:
		return reconcile.Invalid(field, "the full path is longer than %d characters", MaxPathLength)
	}
	var errs []error
	for _, name := range names {
		errs = append(errs, CheckName(field, name))
	}
	return errors.Join(errs...)
}

// CheckReference holds that an object sees only its own partition and Common.
func CheckReference(field, from, to string) error {
	if err := CheckPath(field, to); err != nil {
		return err
	}
	if other := PartitionOf(to); other != CommonPartition && other != PartitionOf(from) {
		return reconcile.Invalid(field, "%s is in another partition; an object can refer only to its own and to Common", to)
	}
	return nil
}
