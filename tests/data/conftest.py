import pytest

from slrreport.data.reading import read_data


@pytest.fixture
def read(tmp_path):
    def read(content, *args, **options):
        path = tmp_path / "data.csv"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return read_data(path, *args, **options)

    return read
