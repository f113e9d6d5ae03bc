package fixed.poller_started_by_super;

import java.nio.file.Path;

public final class DirectoryProbe extends BackgroundService {
    private Path directory;

    public DirectoryProbe(Path directory) {
        super("directory-probe");
        this.directory = directory;
    }

    @Override
    protected void serve() {
        System.out.println(directory.toAbsolutePath());
    }
}
