package main

import (
	"cmp"
	"fmt"
	"net"
	"net/url"

	"github.com/spf13/cobra"

	"github.com/warpglass/warpglass/server"
)

func ownerCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "owner",
		Short: "Print a link that lets a locked-out owner back in",
		Long: `Print a link that sets a new password for the site's owner, or a set-up link if
there is no owner yet. Run it where the server's data is. The server can stay up.`,
		Example: `  warpglass owner
  warpglass owner --data warpglass-data --url https://cuda.example.edu/`,
		Args: onlyFlags,
	}
	const usualURL = "http://" + usualAddr + "/"
	storage := storageFlags(cmd)
	address := cmd.Flags().String("url", usualURL, "the `URL` at which people reach the site")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		root, err := parseSiteURL(cmp.Or(*address, usualURL))
		if err != nil {
			return err
		}
		data, err := storage.place()
		if err != nil {
			return err
		}
		login, path, err := server.OwnerLink(cmd.Context(), data)
		switch {
		case err != nil:
			return err
		case login == "":
			fmt.Printf(setUpMessage, root, path)
		default:
			fmt.Printf("The owner's user name is %s. This link sets a new password, once, within a day:\n  %s%s\n", login, root, path)
		}
		return nil
	}
	return fromEnvironment(cmd)
}

const setUpMessage = "To host a class, make the owner's account with this link, which works once:\n  %s%s\n"

// offerSetUp prints the set-up link, until the site has an owner. root is --url, if it was given.
func offerSetUp(path string, root *url.URL, addr *net.TCPAddr) {
	if root == nil {
		root = &url.URL{Scheme: "http", Host: addr.String(), Path: "/"}
		if addr.IP.IsUnspecified() {
			root.Host = fmt.Sprint("localhost:", addr.Port)
		}
	}
	if path != "" {
		fmt.Printf(setUpMessage, root, path)
	}
}
