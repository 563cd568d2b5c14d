package resource

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/trueup/trueup/bigip/internal/api"
	"github.com/trueup/trueup/internal/rest"
	"github.com/trueup/trueup/reconcile"
)

const (
	policies     = "ltm/policy"
	draftsFolder = "Drafts"
)

func isDraft(key string) bool { return api.BaseName(api.FolderOf(key)) == draftsFolder }

func draftOf(key string) string {
	return api.FolderOf(key) + "/" + draftsFolder + "/" + api.BaseName(key)
}

// checkNoDraft refuses to work on a policy of which someone else has a draft,
// since a policy can have only one.
func checkNoDraft(ctx context.Context, from api.Reader, key string) error {
	draft, err := from.LookUp(ctx, policies, draftOf(key), "$select=name,partition,subPath")
	if draft == nil {
		return err
	}
	if ours, err := isOurLeftover(ctx, from, draftRecord, draftOf(key), false); ours || err != nil {
		return err
	}
	return reconcile.Invalid("", "someone is working on the draft %s; publish or delete it first", draftOf(key))
}

// throughDraft makes a draft of the policy at key with the request create, lets edit
// change it, and publishes it. Traffic sees all of the change or none.
func (s *Store) throughDraft(ctx context.Context, key string, create rest.Request, edit func(draft string) error) error {
	from, draft, partition := s.Reader(nil), draftOf(key), api.PartitionOf(key)
	if err := checkNoDraft(ctx, from, key); err != nil {
		return err
	}
	folder, err := from.LookUp(ctx, Folders, api.FolderOf(draft), "")
	if err != nil {
		return err
	}
	records := []string{draftRecord + draft}
	if folder == nil {
		records = append(records, folderRecord+api.FolderOf(draft))
	}
	earlier, err := s.announce(ctx, partition, records)
	if err == nil && slices.Contains(earlier, records[0]) {
		err = s.removeLeftover(ctx, partition, records[0])
	}
	if err == nil && folder == nil {
		err = s.createVisibly(ctx, api.Post(Folders, api.Identity(api.FolderOf(draft))), Folders, api.FolderOf(draft))
	}
	if err == nil {
		err = s.createVisibly(ctx, create, policies, draft)
	}
	if err == nil && edit != nil {
		err = edit(draft)
	}
	if err == nil {
		err = s.Do(ctx, api.Post(policies, api.Props{"command": "publish", "name": draft}))
	}
	_, _ = s.sweep(ctx, partition, map[string]bool{records[0]: err == nil}) // a failed sweep is tried again when the run ends
	return err
}

// createVisibly waits until what it may have created can be read. Until then, a
// sweep would take it for gone.
func (s *Store) createVisibly(ctx context.Context, create rest.Request, collection, key string) error {
	const reads = 4
	err := s.Do(ctx, create)
	if err != nil && !errors.Is(err, reconcile.ErrOutcomeUnknown) {
		return err
	}
	left := reads
	missing := s.REST.Repeat(ctx, func(ctx context.Context) (again bool, err error) {
		_, err = s.Reader(nil).Get(ctx, collection, key, "$select=name")
		left--
		return errors.Is(err, reconcile.ErrNotFound) && left > 0, err
	})
	if missing == nil {
		return nil
	}
	return cmp.Or(err, missing)
}

// copyToDraft is the request that makes a draft of a published policy.
func copyToDraft(key string) rest.Request {
	request := api.Patch(policies, key, api.Props{})
	request.Query, request.Safety = "options=create-draft", rest.Once
	return request
}
