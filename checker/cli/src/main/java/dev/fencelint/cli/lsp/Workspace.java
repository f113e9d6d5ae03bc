package dev.fencelint.cli.lsp;

import java.util.List;
import org.eclipse.lsp4j.DidChangeConfigurationParams;
import org.eclipse.lsp4j.DidChangeWatchedFilesParams;
import org.eclipse.lsp4j.DidChangeWorkspaceFoldersParams;
import org.eclipse.lsp4j.FileChangeType;
import org.eclipse.lsp4j.FileEvent;
import org.eclipse.lsp4j.WorkspaceFolder;
import org.eclipse.lsp4j.services.WorkspaceService;

/** The protocol's messages about folders, and about files that changed outside the editor. */
final class Workspace implements WorkspaceService {
  private final OpenFiles files;
  private final Folders folders;

  Workspace(OpenFiles files, Folders folders) {
    this.files = files;
    this.folders = folders;
  }

  void add(List<WorkspaceFolder> roots) {
    roots.forEach(root -> Document.pathOf(root.getUri()).ifPresent(folders::addRoot));
  }

  @Override
  public void didChangeWorkspaceFolders(DidChangeWorkspaceFoldersParams params) {
    for (WorkspaceFolder root : params.getEvent().getRemoved()) {
      Document.pathOf(root.getUri()).ifPresent(folders::removeRoot);
    }
    add(params.getEvent().getAdded());
    files.recheckAll();
  }

  @Override
  public void didChangeWatchedFiles(DidChangeWatchedFilesParams params) {
    for (FileEvent event : params.getChanges()) {
      if (event.getType() == FileChangeType.Created) {
        Document.pathOf(event.getUri()).ifPresent(folders::changed);
      }
    }
    files.recheckAll();
  }

  // Options come from the command line and the config file alone, as for the other hosts.
  @Override
  public void didChangeConfiguration(DidChangeConfigurationParams params) {}
}
