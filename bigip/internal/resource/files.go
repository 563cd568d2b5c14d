package resource

import (
	"context"
	"crypto/sha1"
	"crypto/sha256"
	"errors"
	"fmt"
	"maps"
	"net/http"
	"slices"
	"strings"

	"github.com/trueup/trueup/bigip/internal/api"
	"github.com/trueup/trueup/internal/rest"
	"github.com/trueup/trueup/reconcile"
)

const (
	uploadDirectory = "/var/config/rest/downloads/"
	uploadChunk     = 512 << 10
)

// Checksum is how the device describes a file, whose content it never returns.
func Checksum(content string) string {
	return fmt.Sprintf("SHA1:%d:%x", len(content), sha1.Sum([]byte(content)))
}

type upload struct{ name, content string }

// Import is some writes that need uploads and land together, and those that follow them.
type Import struct {
	After []rest.Request

	partition string
	uploads   []upload
	writes    []rest.Request
}

// Add gives the file object at key its content, with the other properties in body.
func (job *Import) Add(collection, key, content string, exists bool, body api.Props) {
	// All uploads share one directory, so the name comes from the destination.
	digest := sha256.Sum256([]byte(collection + key))
	u := upload{fmt.Sprintf("trueup-%x", digest[:16]), content}
	body["sourcePath"] = "file://" + uploadDirectory + u.name
	write := api.Patch(collection, key, body)
	if write.Safety = rest.Once; !exists { // an import may use up its upload
		maps.Copy(body, api.Identity(key))
		write = api.Post(collection, body)
	}
	job.partition, job.uploads, job.writes = api.PartitionOf(key), append(job.uploads, u), append(job.writes, write)
}

// RunImports returns the error of each job. It writes each partition's ledger
// twice, however many jobs there are.
func (s *Store) RunImports(ctx context.Context, jobs ...Import) []error {
	errs, records := make([]error, len(jobs)), map[string][]string{}
	for _, job := range jobs {
		for _, u := range job.uploads {
			records[job.partition] = append(records[job.partition], uploadRecord+u.name)
		}
	}
	touched, unlisted, absent := slices.Sorted(maps.Keys(records)), map[string]error{}, map[string]bool{}
	for _, partition := range touched {
		var earlier []string
		earlier, unlisted[partition] = s.announce(ctx, partition, records[partition])
		for _, record := range records[partition] {
			absent[record] = !slices.Contains(earlier, record)
		}
	}
	for i, job := range jobs {
		if errs[i] = unlisted[job.partition]; errs[i] == nil {
			errs[i] = s.runImport(ctx, job, absent)
		}
	}
	for _, partition := range touched {
		_, _ = s.sweep(ctx, partition, absent) // a failed sweep is tried again when the run ends
	}
	return errs
}

// runImport leaves no upload on the device for longer than it is needed.
func (s *Store) runImport(ctx context.Context, job Import, absent map[string]bool) (err error) {
	var sent []upload
	for _, u := range job.uploads {
		if err = s.send(ctx, u); errors.Is(err, reconcile.ErrForbidden) {
			err = fmt.Errorf("uploading a file needs the Administrator role: %w", err)
			break
		}
		if sent = append(sent, u); err != nil {
			break
		}
	}
	if err == nil {
		err = s.Together(ctx, job.writes...)
	}
	if err == nil {
		err = s.Together(ctx, job.After...)
	}
	for _, u := range sent {
		removal := s.removeUpload(ctx, u.name)
		if absent[uploadRecord+u.name] = removal == nil; err == nil && removal != nil {
			err = fmt.Errorf("removing uploaded files: %w", removal)
		}
	}
	return err
}

func (s *Store) send(ctx context.Context, u upload) error {
	offset := 0
	for chunk := range slices.Chunk([]byte(u.content), uploadChunk) {
		err := s.Do(ctx, rest.Request{
			Method: http.MethodPost, Path: "/mgmt/shared/file-transfer/uploads/" + u.name, Raw: chunk, Safety: rest.Idempotent,
			Header: http.Header{"Content-Range": {fmt.Sprintf("%d-%d/%d", offset, offset+len(chunk)-1, len(u.content))}},
		})
		if err != nil {
			return err
		}
		offset += len(chunk)
	}
	return nil
}

func (s *Store) removeUpload(ctx context.Context, name string) error {
	request := api.Post("util/unix-rm", api.Props{"command": "run", "utilCmdArgs": uploadDirectory + name})
	return s.REST.Repeat(ctx, func(ctx context.Context) (again bool, err error) {
		var reply struct{ Command, CommandResult string }
		request.Safety, request.Into = rest.Idempotent, &reply
		switch err := s.Do(ctx, request); {
		case err != nil:
			return false, err
		case reply.Command == "":
			return true, &reconcile.DeviceError{Operation: "POST " + request.Path, Message: "the reply does not show that the command ran"}
		case reply.CommandResult != "" && !strings.Contains(reply.CommandResult, "No such file"): // a failure comes as text
			return false, &reconcile.DeviceError{Operation: "POST " + request.Path, Message: reply.CommandResult}
		}
		return false, nil
	})
}
