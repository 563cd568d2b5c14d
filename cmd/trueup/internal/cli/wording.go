package cli

import (
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/trueup/trueup/reconcile"
)

// inFlagTerms names flags where an error of the library's names a Go field.
func inFlagTerms(err error) error {
	if err == nil {
		return nil
	}
	pairs := []string{
		"AllowPlainHTTP", "--allow-plain-http", "InsecureSkipVerify", "--insecure",
		"CAFile", "--ca-file", "CACertificates", "--ca-file", "AllowRSAKeyExchange", "--allow-rsa-key-exchange",
	}
	flagOf := map[string]string{"Owner": "--owner", "MaxDeletes": "--max-deletes", "MaxRemovals": "--max-removals", "Name": "--name"}
	for _, fault := range inputErrors(err) {
		if flag, ok := flagOf[fault.Field]; ok && fault.ID == (reconcile.ID{}) {
			pairs = append(pairs, fault.Error(), flag+": "+fault.Err.Error())
		}
	}
	return reworded(err, pairs...)
}

// inVariableTerms names the variable behind a setting that v's client refused.
func inVariableTerms(err error, v vendor, flags connectionFlags) error {
	pairs := []string{"invalid URL:", "invalid " + v.addressVariable + ":"}
	if len(flags.caFiles) == 0 && v.caVariable != "" {
		pairs = append(pairs, "invalid CAFile:", "invalid "+v.caVariable+":")
	}
	return reworded(err, pairs...)
}

// suggestSimulator helps someone who has set none of v's variables. Otherwise it is nil.
func suggestSimulator(v vendor) error {
	if slices.ContainsFunc(v.variables, func(name string) bool { return os.Getenv(name) != "" }) {
		return nil
	}
	return fmt.Errorf("to try this without a device, run `trueup simulate %s` in another shell, and paste here the lines that it prints", v.Name)
}

func inputErrors(err error) (found []*reconcile.InputError) {
	if joined, ok := err.(interface{ Unwrap() []error }); ok {
		for _, part := range joined.Unwrap() {
			found = append(found, inputErrors(part)...)
		}
	} else if fault, ok := errors.AsType[*reconcile.InputError](err); ok {
		found = append(found, fault)
	}
	return found
}

// reworded returns err itself if its text has none of the pairs' first halves.
func reworded(err error, pairs ...string) error {
	if text := strings.NewReplacer(pairs...).Replace(err.Error()); text != err.Error() {
		return errors.New(text)
	}
	return err
}
