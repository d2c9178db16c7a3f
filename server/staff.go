package server

import (
	"context"
	"errors"
	"fmt"

	"github.com/warpglass/warpglass/server/internal/accounts"
	"github.com/warpglass/warpglass/server/internal/campus"
	"github.com/warpglass/warpglass/server/internal/store"
)

// Campus names an OpenID Connect provider, and this site to it.
type Campus = campus.Config

// SetUpLink gives the path, from the site's root, of a new link that makes the site's owner. It is "" once there is one.
func (s *Server) SetUpLink(ctx context.Context) (string, error) {
	if s.db == nil {
		return "", nil
	}
	return accounts.SetUpLink(ctx, s.db)
}

// OwnerLink gives the owner's user name, and the path of a link that sets their password. With no owner
// yet it gives "" and a set-up link. Data is as in Config, and a server may be using it.
func OwnerLink(ctx context.Context, data string) (login, path string, err error) {
	if err := store.Find(data); err != nil { // a new one would give a link that no server knows
		return "", "", fmt.Errorf("%w (give the server's folder with --data)", err)
	}
	db, err := store.Open(ctx, data)
	if err != nil {
		return "", "", err
	}
	defer db.Close()
	owner, err := db.Owner(ctx)
	if errors.Is(err, store.ErrNotFound) {
		path, err = accounts.SetUpLink(ctx, db)
	} else if err == nil {
		path, err = accounts.ResetLink(ctx, db, owner)
	}
	return owner.Login, path, err
}
